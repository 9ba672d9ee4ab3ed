// A real Prometheus, with the configuration that Compose gives it. Debian's package has promtool too.
import { spawn } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endProcess, requireProgram } from '../../lib/system/programs.ts';
import { freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';

export async function startPrometheus({ consoleUrl, dataDir }) {
  const [port] = await freePorts(1);
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-prometheus-'));
  await cp('infra/monitoring', folder, { recursive: true });
  const config = join(folder, 'prometheus.yml');
  const shipped = await readFile(config, 'utf8');
  await writeFile(
    config,
    shipped.replace('gateway:8080', new URL(consoleUrl).host).replace('/run/tablehand', join(dataDir, 'secrets')),
  );
  const flags = [
    `--config.file=${config}`,
    `--storage.tsdb.path=${folder}/data`,
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  const child = spawn(requireProgram('prometheus'), flags, { stdio: 'ignore' });
  const ask = async (path) => (await fetch(`http://127.0.0.1:${port}/api/v1/${path}`)).json();
  return {
    config,
    /** The labels of each series that the query finds. */
    async query(query) {
      const { data, error } = await ask(`query?${new URLSearchParams({ query })}`);
      if (error) throw new Error(`${query}: ${error}`);
      return data.result.map(({ metric }) => metric);
    },
    close: () => endProcess(child).then(() => rm(folder, { recursive: true })),
  };
}
