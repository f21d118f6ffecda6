import * as cloudwatch from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import type { Watched } from './alarms.ts';
import { uniqueName } from './unique-name.ts';

/** A third of a dashboard's width. */
const WIDTH = 8;

/** Its figures are counted from log lines, which can be lost or delivered twice. Exact ones come from an export. */
export function houseDashboard(
  scope: Construct,
  { api, functions, metrics }: Watched,
  alarms: cloudwatch.IAlarm[],
  offered: string[],
): cloudwatch.Dashboard {
  const graph = (title: string, left: cloudwatch.IMetric[]) =>
    new cloudwatch.GraphWidget({ title, left, width: WIDTH });
  const forEach = (games: readonly string[], metric: cloudwatch.Metric) =>
    games.map((game) => metric.with({ dimensionsMap: { game }, label: game }));
  const games = [...offered, 'slots'];
  const moneyGames = games.filter((game) => game !== 'prize');

  return new cloudwatch.Dashboard(scope, 'Dashboard', {
    dashboardName: uniqueName(scope),
    widgets: [
      [new cloudwatch.AlarmStatusWidget({ title: 'Alarms', alarms, width: 3 * WIDTH })],
      [
        graph('Spins', forEach(games, metrics.spins)),
        graph('Staked, in cents', forEach(moneyGames, metrics.stakeCents)),
        graph('Won, in cents', forEach(moneyGames, metrics.winCents)),
      ],
      [
        graph('Requests', [
          api.metricCount({ statistic: 'Sum', label: 'all' }),
          api.metricClientError({ label: '4xx' }),
          api.metricServerError({ label: '5xx' }),
          metrics.throttledRequests.with({ label: '429' }),
        ]),
        graph(
          'Latency, in ms',
          ['p50', 'p99'].map((statistic) => api.metricLatency({ statistic, label: statistic })),
        ),
        graph('Journal behind play, in ms', [
          metrics.journalLagMs.with({ label: 'slowest commit' }),
          functions.projector.metric('IteratorAge', { statistic: 'Maximum', label: 'iterator age' }),
        ]),
      ],
    ],
  });
}
