import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { variableOf } from '../../../lib/service/settings.ts';
import { cacheDirectory, defaultDataDirectory, shippedFile } from '../../../lib/system/installation.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';
import { print } from '../../../lib/terminal/terminal.ts';
import type { UpSettings } from './up-settings.ts';

const UNIT = 'tablehand.service';
/** It may hold a camera's password. */
const OWNER_ONLY = 0o600;

/** In a unit, `%` begins a specifier, and quotes take C's escapes. */
const quoted = (text: string) => JSON.stringify(text).replaceAll('%', '%%');

interface Unit {
  /** For the whole system, or for one user, who needs no password to install it. */
  isSystemWide: boolean;
  command: string[];
  folder: string;
  environment: Record<string, string>;
}

export function unitText({ isSystemWide, command: [program, ...words], folder, environment }: Unit): string {
  if (/[\p{Cc}]|[\\\s]$/u.test(folder)) throw new Failure('bad-input', 'systemd cannot name this folder; use another.');
  return `# Written by "tablehand service install". Run that again to change it.
[Unit]
Description=Tablehand lab
${isSystemWide ? 'After=network.target\n' : ''}
[Service]
WorkingDirectory=${folder.replaceAll('%', '%%')}
${Object.entries(environment)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join('\n')}
ExecStart=${[program!, ...words.map((word) => word.split('$').join('$$'))].map(quoted).join(' ')}
Restart=on-failure
RestartSec=5
# Wrong settings, or a port that is taken.
RestartPreventExitStatus=2
# The lab ends its services in order, so that the machine is halted while the bus still runs.
KillMode=mixed
# When memory runs out, a print beside the lab must be the one that goes on.
OOMScoreAdjust=500
OOMPolicy=continue

[Install]
WantedBy=${isSystemWide ? 'multi-user' : 'default'}.target
`;
}

/** The unit starts the lab as "tablehand up" would here and now, with these `flags` and this shell's variables. */
export async function installService(settings: UpSettings, flags: Record<string, unknown>): Promise<void> {
  const isSystemWide = process.getuid?.() === 0;
  const given = Object.entries(settings).filter(([key]) => flags[key] !== undefined);
  const inherited = Object.entries(process.env).filter(([name, value]) => name.startsWith('TABLEHAND_') && value);
  const environment = {
    TABLEHAND_DATA_DIR: defaultDataDirectory(),
    TABLEHAND_CACHE_DIR: cacheDirectory(),
    ...(Object.fromEntries(inherited) as Record<string, string>),
    ...Object.fromEntries(given.map(([key, value]) => [variableOf(key), String(value)])),
  };
  const leftOut = Object.keys(flags).flatMap((name) => (flags[name] === false ? `--no-${name}` : []));
  const command = [process.execPath, shippedFile('dist', 'services', 'cli', 'main.js'), 'up', ...leftOut];
  const text = unitText({ isSystemWide, command, folder: process.cwd(), environment });

  const userUnits = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd', 'user');
  const file = resolve(
    (flags.unitDir as string | undefined) ?? (isSystemWide ? '/etc/systemd/system' : userUnits),
    UNIT,
  );
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeWhole(file, text, OWNER_ONLY))
    .catch((error: unknown) => {
      throw new Failure('bad-input', `The unit cannot be written (${messageOf(error)}).`);
    });
  const systemctl = isSystemWide ? 'systemctl' : 'systemctl --user';
  const start = [`${systemctl} daemon-reload`, `${systemctl} enable tablehand`, `${systemctl} restart tablehand`];
  print(`Wrote ${file}. End any lab that runs, then start this one, now and at each boot:\n`);
  print(`  ${[...(isSystemWide ? [] : ['loginctl enable-linger']), ...start].join(' && ')}`);
}
