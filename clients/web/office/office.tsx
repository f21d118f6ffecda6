import { DeskLists } from '../booth/desk-lists.tsx';
import { PrizeTotals } from '../booth/prize-totals.tsx';
import { RunOut } from '../booth/run-out.tsx';
import { Audit } from '../history/audit.tsx';
import { useHouse } from '../house/house.ts';
import { usePath } from '../parts/use-path.ts';
import { PlayerPicker } from '../players/picker.tsx';
import { Report } from '../players/report.tsx';
import { Dashboard } from './dashboard/dashboard.tsx';
import { DayReport } from './day-report.tsx';
import { Devices, useDeviceManager } from './devices/devices.tsx';
import { Reconcile } from './reconcile.tsx';
import { Roster } from './roster/roster.tsx';
import { RulesEditor } from './rules/rules-editor.tsx';
import { OfficeSlots } from './slots/slot-list.tsx';

const TABS = [
  { path: 'dashboard', title: 'Dashboard', View: Dashboard },
  { path: 'prizes', title: 'Prizes', View: Prizes },
  { path: 'players', title: 'Players', View: Roster },
  { path: 'rules', title: 'Rules', View: RulesEditor },
  { path: 'slots', title: 'Slots', View: OfficeSlots },
  { path: 'report', title: 'Report', View: DayReport },
  { path: 'audit', title: 'Audit', View: HouseAudit },
  { path: 'devices', title: 'Devices', View: Devices },
] as const;

export function Office() {
  const [, name] = usePath();
  const managesDevices = useDeviceManager() !== null;
  const tabs = TABS.filter(({ path }) => path !== 'devices' || managesDevices);
  const tab = tabs.find(({ path }) => path === name) ?? TABS[0];
  return (
    <>
      <div class="title-row">
        <h1>Back office</h1>
        <nav class="tabs" aria-label="Back office">
          {tabs.map(({ path, title }) => (
            <a key={path} href={`#/office/${path}`} aria-current={path === tab.path ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </div>
      <tab.View />
    </>
  );
}

function Prizes() {
  const { player } = useHouse();
  return (
    <div class="columns">
      <section class="panel">
        <h2>Prize stock</h2>
        <RunOut />
        <PrizeTotals withStock />
      </section>
      <section class="panel">
        <h2>Hand-overs</h2>
        <div class="row">
          <DeskLists />
        </div>
        <PlayerPicker withRemoved />
        {player ? (
          <Report key={player.id} player={player} />
        ) : (
          <p class="hint">Choose a player to see what they are owed.</p>
        )}
      </section>
    </div>
  );
}

function HouseAudit() {
  const { may } = useHouse();
  if (!may('auditor')) return <p class="panel">Only an auditor or a manager may audit the whole house.</p>;
  return (
    <div class="columns">
      <Audit player={null} />
      {may('manager') && <Reconcile />}
    </div>
  );
}
