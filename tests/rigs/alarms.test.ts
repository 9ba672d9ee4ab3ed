// What is broken in an idle lab shows in the metrics, the log and the console. "scripts/bench alarms" times it.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { openLab } from '../../lib/terminal/connect.ts';
import { startBreakableLab } from '../../scripts/benchmarks/faults/breakable-lab.ts';
import { run } from '../../scripts/benchmarks/labs/private-lab.ts';
import { followJob } from '../../scripts/benchmarks/labs/waits.ts';
import { connectBus, eventually } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';
import { startPrometheus } from '../support/prometheus.ts';

const read = (file) => readFileSync(`infra/monitoring/${file}`, 'utf8');
const [{ rules }] = parse(read('alerts.yml')).groups;
let lab, prometheus;
const since = new Date().toISOString();
beforeAll(async () => {
  lab = await startBreakableLab();
  prometheus = await startPrometheus(lab);
});
afterAll(() => Promise.all([prometheus?.close(), lab.close()]));

const onLab = (...words) => tablehand([...words, `--nats-url=${lab.natsUrl}`]);

async function expectShown(parts, isShown) {
  for (const part of parts) {
    const everywhere = { metrics: isShown, log: isShown, console: isShown };
    await eventually(async () => expect(await lab.showing(part, since), part).toEqual(everywhere));
  }
}

test('promtool takes the configuration, and each alert passes its tests', async () => {
  for (const words of [
    ['check', 'config', prometheus.config],
    ['test', 'rules', 'infra/monitoring/alerts.test.yml'],
  ]) {
    const { status, stdout, stderr } = await run('promtool', words);
    expect(status, stdout + stderr).toBe(0);
  }
  const checks = parse(read('alerts.test.yml')).tests.flatMap((one) => one.alert_rule_test);
  const fired = checks.filter((check) => check.exp_alerts).map(({ alertname }) => alertname);
  expect(new Set(fired)).toEqual(new Set(rules.map(({ alert }) => alert)));
});

test('a calibration with the lens covered, until one goes well', async () => {
  await lab.touchMarkers();
  lab.camera.set('covered');
  expect(await lab.calibrate()).toBe('no-marker');
  await expectShown(['calibration'], true);
  lab.camera.set('whole');
  expect(await lab.calibrate()).toBeUndefined();
  await expectShown(['calibration'], false);
});

test('a camera that is unplugged, and a gantry and a solver that are frozen, until they are back', async () => {
  lab.camera.set('unplugged');
  lab.gantry.set('frozen');
  await lab.signal('solver', 'SIGSTOP');
  await expectShown(['camera', 'gantry', 'service'], true);
  expect((await onLab('status')).stdout).toContain('Rig sim cannot see.');
  await eventually(async () =>
    expect(await prometheus.query('ALERTS{alertstate="firing",part="camera"}')).toMatchObject([
      { alertname: 'PartBroken', rig: 'sim' },
    ]),
  );
  lab.camera.set('whole');
  lab.gantry.set('whole');
  await lab.signal('solver', 'SIGCONT');
  await expectShown(['camera', 'gantry', 'service'], false);
});

test('after all that and some jobs, each query of the dashboard and the alerts finds series, with the labels that it shows', async () => {
  const bus = await connectBus(lab.natsUrl);
  onTestFinished(() => bus.close());
  const operator = await openLab(bus);
  const solved = await followJob(
    bus,
    await operator.play('sim', { game: 'unruly', preset: '6x6dn', seed: 8, deal: true }),
  );
  expect(solved.outcome).toBe('solved');
  await operator.play('sim', { game: 'gomoku', deal: true });
  await operator.pause('sim');
  const targets = JSON.parse(read('grafana/dashboard.json')).panels.flatMap((panel) => panel.targets);
  const queries = [...targets, ...rules].filter(({ expr }) => !expr.startsWith('ALERTS'));
  for (const { expr, alert, legendFormat = '' } of queries) {
    // No alert need be firing, but what it watches must exist.
    const query = alert ? /up|tablehand_\w+/.exec(expr)[0] : expr;
    const shown = [...legendFormat.matchAll(/{{(\w+)}}/g)].map(([, label]) => label);
    await eventually(async () => {
      const series = await prometheus.query(query);
      expect(series, expr).not.toEqual([]);
      expect(series.flatMap(Object.keys), expr).toEqual(expect.arrayContaining(shown));
    });
  }
});

test('a bridge that was killed, although it is started again', async () => {
  await lab.signal('hardware-bridge', 'SIGKILL');
  await expectShown(['bridge'], true);
  await eventually(async () =>
    expect(await (await fetch(`${lab.consoleUrl}/api/status`)).text()).toContain('another has taken its place'),
  );
});
