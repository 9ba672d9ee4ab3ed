import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { type Connector, NewMachine, SizeMm, type Survey, Whereabouts } from '../../../contracts/lab/connecting.ts';
import { Failure, isFailure, messageOf, validate } from '../../../contracts/messages/failure.ts';
import type { ToolType } from '../../../contracts/rig/tool.ts';
import { canAsk } from '../../../lib/terminal/asking.ts';
import { answer, printable, showProgress, tell } from '../../../lib/terminal/terminal.ts';
import { ask, choose } from './questions.ts';
import { type ConnectorOptions, showMachines, withConnector } from './swap.ts';

export type ConnectOptions = ConnectorOptions &
  Partial<Pick<NewMachine, 'preset' | 'camera' | 'tool' | 'name' | 'replace'>> & {
    size?: NewMachine['sizeMm'];
    keyFile?: string;
    askForKey?: boolean;
  };

export function connect(given: string | undefined, options: ConnectOptions): Promise<void> {
  return withConnector(options, async (connector, hasLab) => {
    if (!given && !canAsk(options)) return showMachines(await connector.list(), options);
    const address = given ?? (await chooseAddress(connector));
    const survey = await surveyOf(connector, address, options);
    if (!options.json) for (const line of [`Found: ${survey.found}`, ...survey.advice]) tell(printable(line));

    const machine = validate(NewMachine, await choicesFor(survey, options), 'The machine', 'bad-input');
    showProgress('Trying the camera…');
    const { rig, file } = await connector.connect(machine);
    const next = hasLab ? `The lab uses it now; set it up in the console.` : 'The next lab that starts will use it.';
    answer(options, { rig, file }, `Rig ${rig} is connected, and its profile is ${file}.\n${next}`);
  });
}

async function chooseAddress(connector: Connector): Promise<string> {
  const title = 'Where is the machine? Opening a USB port restarts many printers, so let a print finish first.';
  return choose(title, (await connector.list()).ports, { orType: 'the address of OctoPrint or Moonraker' });
}

/** A key is no argument, which other users and the shell's history would see. */
async function surveyOf(connector: Connector, address: string, options: ConnectOptions): Promise<Survey> {
  let [key, asksForKey] = [await keyIn(options.keyFile), options.askForKey];
  for (;;) {
    if (asksForKey) tell('Open OctoPrint in a browser, and press Allow there.');
    else showProgress('Asking the machine…');
    try {
      return await connector.survey(validate(Whereabouts, { address, key, asksForKey }, 'The request', 'bad-input'));
    } catch (error) {
      if (!isFailure(error, 'wrong-key')) throw error;
      if (!canAsk(options))
        throw new Failure(error.code, `${error.message} Name a file that holds it with --key-file.`);
      tell(printable(error.message));
      key = (await ask('Paste the key, or press Enter to have OctoPrint ask you: ', { isSecret: true })) || undefined;
      asksForKey = !key;
    }
  }
}

async function keyIn(file: string | undefined): Promise<string | undefined> {
  if (file === undefined) return undefined;
  return (file === '-' ? text(process.stdin) : readFile(file, 'utf8')).catch((error: NodeJS.ErrnoException) => {
    // Not its name, which may be the key itself, given by mistake.
    throw new Failure('bad-input', `The file of --key-file cannot be read (${error.code ?? messageOf(error)}).`);
  });
}

/** Flags outrank questions, and a script gets the likeliest answers. */
async function choicesFor({ survey, presets, cameras, preset: usual }: Survey, options: ConnectOptions) {
  const asks = canAsk(options);
  const preset =
    options.preset ?? (asks && presets.length > 1 ? await choose('Which machine is it?', presets, { usual }) : usual);
  if (!preset) {
    const names = presets.map(({ value }) => value).join(', ');
    throw new Failure('bad-input', `The machine does not say what it is; choose with --preset among ${names}.`);
  }
  const { tools = [], sizeMm } = presets.find(({ value }) => value === preset) ?? {};
  let { size, tool, camera } = options;
  while (asks && sizeMm && !size) {
    const typed = await ask(`\nHow far can it travel, in mm? [${sizeMm.join('x')}]: `);
    size = typed ? SizeMm.safeParse(typed.split(/x/i).map(Number)).data : sizeMm;
  }
  if (asks && tools.length > 1) {
    const offers = tools.map((type) => ({ value: type, label: type }));
    tool ??= (await choose('Which tool is on its head?', offers, { usual: tools[0] })) as ToolType;
  }
  const likeliest = cameras[0]!.value;
  camera ??= asks ? await choose('Which camera?', cameras, { usual: likeliest, orType: 'its URL' }) : likeliest;
  return { survey, preset, camera, tool, sizeMm: size, name: options.name, replace: options.replace };
}
