import { createClient } from '../../../api/client/client.ts';
import { Foldout } from '../parts/foldout.tsx';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { type Access, useAccess } from './access.tsx';
import { type Content, describe, jsonText, type OpenApi, type Route } from './document.ts';
import { Shape } from './shape.tsx';
import { TryIt } from './try-it.tsx';

/** Drawn from the document that this very house serves, so it needs no sign-in and nothing from elsewhere. */
export function Reference() {
  const read = async () => (await createClient({ url: location.origin }).getOpenApi()) as unknown as OpenApi;
  return (
    <div class="reference stack">
      <div class="title-row">
        <h1>API reference</h1>
        <a href="/v1/openapi.json">openapi.json</a>
      </div>
      <Loaded from={useLoad(read, [])}>{(api) => <Routes api={api} />}</Loaded>
    </div>
  );
}

function Routes({ api }: { api: OpenApi }) {
  const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), operation })),
  );
  const tags = new Set(routes.flatMap(({ operation }) => operation.tags));
  const { access, panel } = useAccess();
  const entry = (route: Route) => (
    <Foldout key={route.operation.operationId} class="route" summary={<RouteLine {...route} />} staysDrawn>
      {() => <RouteDetails route={route} api={api} access={access} />}
    </Foldout>
  );
  return (
    <>
      {panel}
      <div class="panel">
        {api.info.description.split('\n\n').map((paragraph) => (
          <p key={paragraph}>{prose(paragraph)}</p>
        ))}
      </div>
      {[...tags].map((tag) => (
        <section key={tag} class="panel routes">
          <h2>{tag.replace('-', ' ')}</h2>
          {routes.filter(({ operation }) => operation.tags.includes(tag)).map(entry)}
        </section>
      ))}
    </>
  );
}

function RouteLine({ method, path, operation }: Route) {
  return (
    <>
      <span class={`method ${method.toLowerCase()}`}>{method}</span> <code>{path}</code>{' '}
      <span class="hint">{operation.summary}</span>
    </>
  );
}

function RouteDetails({ route, api, access }: { route: Route; api: OpenApi; access: Access }) {
  const { description, parameters, requestBody, responses } = route.operation;
  const isSuccess = ([status]: [string, unknown]) => status.startsWith('2');
  const answers = Object.entries(responses);
  return (
    <div class="stack">
      <p>{description}</p>
      {parameters.length > 0 && <h3>Parameters</h3>}
      <ul class="shape">
        {parameters.map(({ name, in: place, description: about = '', schema }) => (
          <li key={name}>
            <code>{name}</code>{' '}
            <span class="hint">
              in the {place}: {describe(schema)}.
            </span>{' '}
            <span class="parameter-description">{prose(about)}</span>
          </li>
        ))}
      </ul>
      <TryIt route={route} access={access} />
      {requestBody && <Body title="Request" content={requestBody.content} api={api} />}
      {answers.filter(isSuccess).map(([status, { content }]) => (
        <Body key={status} title={`Answer, ${status}`} content={content} api={api} />
      ))}
      <h3>Errors</h3>
      <ul class="shape">
        {answers
          .filter((answer) => !isSuccess(answer))
          .map(([status, response]) => (
            <li key={status}>
              <strong>{status}</strong> {prose(response.description)}
            </li>
          ))}
      </ul>
    </div>
  );
}

function Body({ title, content, api }: { title: string; content: Content; api: OpenApi }) {
  const { schema = {}, example } = content['application/json'] ?? {};
  return (
    <>
      <h3>{title}</h3>
      <div class="columns">
        <div>
          <Shape schema={schema} schemas={api.components.schemas} />
        </div>
        {example !== undefined && <pre>{jsonText(example)}</pre>}
      </div>
    </>
  );
}

/** The document's only markup is `code`. */
const prose = (text: string) =>
  text.split('`').map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));
