import { useState } from 'preact/hooks';
import { newKey } from '../../../api/client/client.ts';
import { KEY_HEADER } from '../../../api/headers.ts';
import { quotedKey } from '../../../api/quoted-key.ts';
import { useConfirm } from '../parts/dialog.tsx';
import { Field } from '../parts/field.tsx';
import { Form, Submit } from '../parts/form.tsx';
import type { Access } from './access.tsx';
import { CommandLine, shellWord } from './command-line.tsx';
import { jsonText, type Route } from './document.ts';

/** Values of path parameters that work for a newcomer. */
const SUGGESTED: Record<string, string> = { id: 'me', stream: 'rules', board: 'biggest-win', view: 'desk' };

/** Here `id` is a row's. The daily totals have one for each day on which anything happened. */
const suggestedRow = (): typeof SUGGESTED => ({ view: 'daily-totals', id: new Date().toISOString().slice(0, 10) });

const TIMEOUT_MS = 15_000;

/** A request that can be edited, copied as a `curl` line, or sent to this house. */
export function TryIt({ route: { method, path, operation }, access }: { route: Route; access: Access }) {
  const parameters = operation.parameters.filter((parameter) => parameter.in !== 'header');
  const example = operation.requestBody?.content['application/json']?.example;
  const [values, setValues] = useState(operation.operationId === 'getViewRow' ? suggestedRow : SUGGESTED);
  const [body, setBody] = useState(operation.requestBody && jsonText(example ?? {}));
  const [key, setKey] = useState(newKey);
  const [answer, setAnswer] = useState<{ status: number; text: string } | null>(null);
  const { confirm, dialog } = useConfirm();

  const query = new URLSearchParams(
    parameters.flatMap(({ name, in: place }) => (place === 'query' && values[name] ? [[name, values[name]]] : [])),
  );
  const filledPath = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(values[name] ?? ''));
  const url = `${location.origin}${filledPath}${query.size > 0 ? `?${query}` : ''}`;
  const needsToken = operation.security?.length !== 0;
  const takesKey = operation.parameters.some(({ name }) => name.toLowerCase() === KEY_HEADER.toLowerCase());
  const headers = {
    ...(takesKey && { 'Idempotency-Key': quotedKey(key) }),
    ...(body !== undefined && { 'Content-Type': 'application/json' }),
  };
  const curl = [
    `curl${method === 'GET' ? '' : ` -X ${method}`} ${shellWord(url)}`,
    ...(needsToken ? ['-H "Authorization: Bearer $TOKEN"'] : []),
    ...Object.entries(headers).map(([name, value]) => `-H ${shellWord(`${name}: ${value}`)}`),
    ...(body === undefined ? [] : [`-d ${shellWord(body.replace(/\n\s*/g, ' '))}`]),
  ].join(' ');

  async function send() {
    // An address cannot hold an empty part, or one of dots alone: the request would go to another route.
    const unfilled = parameters.find(
      ({ name, in: place }) => place === 'path' && /^\.{0,2}$/.test(values[name]?.trim() ?? ''),
    );
    if (unfilled) throw new Error(`Fill in ${unfilled.name}. It is part of the address.`);
    const details = <p>This is a real request to this house, and it cannot be undone.</p>;
    if (method === 'DELETE' && !(await confirm({ title: `${operation.summary}?`, yes: 'Send it', details }))) return;
    setAnswer(null);
    const authorization = needsToken && { Authorization: `Bearer ${await access.token()}` };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const request = { method, headers: { ...headers, ...authorization }, body: body ?? null, signal };
    const response = await fetch(url, request).catch(() => {
      throw new Error('No answer came. It is safe to send it again.');
    });
    setAnswer({ status: response.status, text: await response.json().then(jsonText, () => 'The answer is not JSON.') });
    // While the outcome is unknown the key stays, so that sending again counts once.
    if (response.status < 500) setKey(newKey());
  }

  return (
    <div class="stack try-it">
      <Form about={[values, access.sendsAs]} onSubmit={send}>
        <h3>Try it</h3>
        <div class="row">
          {parameters.map(({ name }) => (
            <Field
              key={name}
              label={name}
              value={values[name] ?? ''}
              onInput={(value) => setValues({ ...values, [name]: value })}
            />
          ))}
        </div>
        {body !== undefined && (
          <Field
            label="Body"
            lines={Math.min(body.split('\n').length, 12)}
            wrap="soft"
            value={body}
            onInput={setBody}
          />
        )}
        <CommandLine text={curl} />
        <div class="row">
          <Submit label="Send" />
          <p class="sends-as">
            <bdi>{needsToken ? access.sendsAs : 'Sends with no token.'}</bdi>
          </p>
        </div>
        {takesKey && <p class="hint">This changes the house. The same key again only repeats the first answer.</p>}
      </Form>
      <div class="outcome answer" role="status">
        {answer && <strong class={answer.status < 400 ? undefined : 'wrong'}>HTTP {answer.status}</strong>}
      </div>
      {answer && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls needs the focus
        <pre class="answer" tabIndex={0}>
          {answer.text}
        </pre>
      )}
      {dialog}
    </div>
  );
}
