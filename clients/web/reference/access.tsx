/** How a newcomer gets a token: for `curl`, and for the requests that this page sends. */
import { useContext } from 'preact/hooks';
import { LOCAL_TOKENS_PATH } from '../../../api/sign-in/settings.ts';
import { HouseContext } from '../house/house.ts';
import { Field, Select } from '../parts/field.tsx';
import { useKept } from '../parts/kept.ts';
import { accountOf, LOCAL_ROLES, LocalSession, localToken, tokenRequest, Visitor } from '../sign-in/local.ts';
import { PairedSession } from '../sign-in/paired.ts';
import { useSession } from '../sign-in/session-context.ts';
import { CommandLine, shellWord } from './command-line.tsx';

const ROLE_OPTIONS = LOCAL_ROLES.map((role) => ({ value: role, title: role }));

const NEWCOMER: Visitor = { role: 'player', name: 'developer' };

export interface Access {
  token(): Promise<string>;
  /** Whom the token is for, as a sentence. */
  sendsAs: string;
}

export function useAccess() {
  const session = useSession();
  const me = useContext(HouseContext)?.me;
  const isLocal = session instanceof LocalSession;
  const own = (isLocal && session.visitor.read()) || NEWCOMER;
  const [chosen, setVisitor] = useKept(`API page of ${tokenRequest(own)}`, Visitor);
  const visitor = chosen ?? { role: own.role, name: accountOf(own) };

  async function token(): Promise<string> {
    if (isLocal && !accountOf(visitor)) throw new Error('The account is blank. Give one under "Your first call".');
    if (isLocal) return localToken(visitor);
    if (!session.isSignedIn()) throw new Error('This route needs a token. Sign in, then try it again.');
    return session.token();
  }
  const [account, role] = isLocal
    ? [accountOf(visitor), visitor.role]
    : [me?.subject, me?.roles.join(', ') || 'player'];
  const sendsAs = account ? `Sends as ${account} (${role}).` : `Needs ${isLocal ? 'an account' : 'a sign-in'}.`;

  const panel = (
    <section class="panel">
      <h2>Your first call</h2>
      <p>
        All but the public routes need a token, sent as <code>Authorization: Bearer …</code>. Without one they answer
        401.
      </p>
      {isLocal ? <LocalAccess visitor={visitor} onChange={setVisitor} /> : <TokenCommand />}
      <p>Then ask who you are:</p>
      <CommandLine text={`curl ${location.origin}/v1/me -H "Authorization: Bearer $TOKEN"`} />
      <p>
        To play, add your player with <code>POST /v1/players/me</code>, then send <code>POST /v1/players/me/spins</code>{' '}
        with <code>{'{"game":"classic"}'}</code>, or another game that <code>GET /v1/games</code> offers. Open a route
        below for its <code>curl</code> line, or to send it from here.
      </p>
    </section>
  );
  return { access: { token, sendsAs }, panel };
}

function LocalAccess({ visitor, onChange }: { visitor: Visitor; onChange(visitor: Visitor): void }) {
  const request = `curl -s ${location.origin}${LOCAL_TOKENS_PATH} -d ${shellWord(tokenRequest(visitor))}`;
  return (
    <>
      <p>This house runs on your own machine, and gives a token for any account and role. This page uses these too.</p>
      <div class="row">
        <Field label="Account" value={visitor.name ?? ''} onInput={(name) => onChange({ ...visitor, name })} />
        <Select
          label="Role"
          options={ROLE_OPTIONS}
          chosen={visitor.role}
          onChoose={(role) => onChange({ ...visitor, role })}
        />
      </div>
      <CommandLine text={`TOKEN=$(${request} | cut -d'"' -f4)`} />
    </>
  );
}

function TokenCommand() {
  const isPaired = useSession() instanceof PairedSession;
  const token = `TOKEN=$(npx reel-ledger token --url ${location.origin})`;
  return (
    <>
      <p>
        {isPaired
          ? 'On the machine that runs the house, the command line prints a token. This page uses your own pairing.'
          : 'The command line signs in through your browser, and prints a token. This page uses your own sign-in.'}
      </p>
      <CommandLine text={isPaired ? token : `npx reel-ledger login --url ${location.origin} && ${token}`} />
    </>
  );
}
