import { useMemo, useState } from 'preact/hooks';
import type { Client } from '../../api/client/methods.ts';
import { type FirstRead, readFirst } from './house/first-read.ts';
import { HouseContext, useHouseState } from './house/house.ts';
import { Notices } from './house/notices.tsx';
import { Frame } from './parts/frame.tsx';
import { Loaded, useLoad } from './parts/loading.tsx';
import { usePath } from './parts/use-path.ts';
import { Reference } from './reference/reference.tsx';
import { menuFor, Screen } from './screens.tsx';
import { OidcSession } from './sign-in/oidc.ts';
import { clientFor, type Opened, openSession } from './sign-in/open-session.ts';
import { Pair } from './sign-in/pair.tsx';
import { PairedSession } from './sign-in/paired.ts';
import { SessionContext, useSession } from './sign-in/session-context.ts';
import { SignIn } from './sign-in/sign-in.tsx';
import { SignOut } from './sign-in/sign-out.tsx';

export function App() {
  return (
    <Loaded from={useLoad(openSession, [])}>
      {(opened) => (
        <SessionContext.Provider value={opened.session}>
          <SignInGate {...opened} />
        </SessionContext.Provider>
      )}
    </Loaded>
  );
}

/** Shows the house to whoever is signed in, and the way in to anyone else. */
function SignInGate({ session, problem: firstProblem }: Opened) {
  const [isSignedIn, setSignedIn] = useState(session.isSignedIn());
  const [problem, setProblem] = useState(firstProblem);
  const [screen, code = ''] = usePath();
  // A pairing link also works on a device that is paired, which is how it is handed to the next person.
  const pairingCode = session instanceof PairedSession && screen === 'pair' ? code : '';

  function leave(why: string | null): void {
    session.forget();
    setProblem(why);
    setSignedIn(false);
  }
  function signOut(): void {
    const next = session instanceof OidcSession ? session.beginSignOut() : null;
    leave(null);
    location.assign(next ?? '#/');
  }
  const client = useMemo(() => clientFor(session, ({ message }) => session.isSignedIn() && leave(message)), [session]);

  if (isSignedIn && !pairingCode) return <LoadHouse client={client} onSignOut={signOut} />;
  return (
    <Frame
      links={[
        { path: '', title: 'Sign in' },
        { path: 'api', title: 'API' },
      ]}
    >
      {screen === 'api' ? (
        <Reference />
      ) : session instanceof PairedSession ? (
        <Pair
          key={pairingCode}
          session={session}
          code={pairingCode}
          wasRevoked={problem !== null}
          onPaired={() => setSignedIn(true)}
        />
      ) : (
        <SignIn session={session} problem={problem} onSignedIn={() => setSignedIn(true)} />
      )}
    </Frame>
  );
}

function LoadHouse({ client, onSignOut }: { client: Client; onSignOut(): void }) {
  const firstRead = useLoad(() => readFirst(client), []);
  return <Loaded from={firstRead}>{(found) => <SignedIn firstRead={found} onSignOut={onSignOut} />}</Loaded>;
}

function SignedIn({ firstRead, onSignOut }: { firstRead: FirstRead; onSignOut(): void }) {
  const house = useHouseState(firstRead);
  const { name } = useSession();
  const account = (
    <>
      <span class="tag">
        {name && <bdi>{name}</bdi>}
        {name && ', '}
        {house.me.roles.join(', ') || 'player'}
      </span>
      <SignOut onSignOut={onSignOut} />
    </>
  );
  return (
    <HouseContext.Provider value={house}>
      <Frame links={menuFor(house)} account={account}>
        <Notices />
        <Screen />
      </Frame>
    </HouseContext.Provider>
  );
}
