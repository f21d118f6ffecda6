import { createClient } from '../../../api/client.ts';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { type Content, describe, type OpenApi, type Operation } from './document.ts';
import { Shape } from './shape.tsx';

/** Drawn from the document that this very house serves, so it needs no sign-in and nothing from elsewhere. */
export function Reference() {
  const load = useLoad(
    async () => (await createClient({ url: location.origin }).getOpenApi()) as unknown as OpenApi,
    [],
  );
  return (
    <div class="reference stack">
      <div class="title-row">
        <h1>API reference</h1>
        <a href="/v1/openapi.json">openapi.json</a>
      </div>
      <Loaded from={load}>{(api) => <Routes api={api} />}</Loaded>
    </div>
  );
}

function Routes({ api }: { api: OpenApi }) {
  const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  const tags = new Set(routes.flatMap(({ operation }) => operation.tags));
  return (
    <>
      <div class="panel">
        {api.info.description.split('\n\n').map((paragraph) => (
          <p key={paragraph}>
            <Prose text={paragraph} />
          </p>
        ))}
      </div>
      {[...tags].map((tag) => (
        <section key={tag} class="panel routes">
          <h2>{tag.replace('-', ' ')}</h2>
          {routes
            .filter(({ operation }) => operation.tags.includes(tag))
            .map(({ path, method, operation }) => (
              <details key={operation.operationId} class="route">
                <summary>
                  <span class={`method ${method}`}>{method.toUpperCase()}</span> <code>{path}</code>{' '}
                  <span class="hint">{operation.summary}</span>
                </summary>
                <Route operation={operation} api={api} />
              </details>
            ))}
        </section>
      ))}
    </>
  );
}

function Route({
  operation: { description, parameters, requestBody, responses },
  api,
}: {
  operation: Operation;
  api: OpenApi;
}) {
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
            <Prose text={about} />
          </li>
        ))}
      </ul>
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
              <strong>{status}</strong> <Prose text={response.description} />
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
        {example !== undefined && <pre>{exampleText(example)}</pre>}
      </div>
    </>
  );
}

/** With lists of numbers on one line, so that reels look like reels. */
function exampleText(example: unknown): string {
  return JSON.stringify(example, null, 2).replace(/\[[\d\s,]+\]/g, (numbers) => numbers.replace(/\s+/g, ''));
}

/** The document's only markup is `code`. */
function Prose({ text }: { text: string }) {
  return <>{text.split('`').map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}</>;
}
