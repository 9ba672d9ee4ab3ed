import { randomUUID } from 'node:crypto';
import type {
  Connected,
  Connector,
  Machines,
  NewMachine,
  Survey,
  Whereabouts,
} from '../../../contracts/lab/connecting.ts';
import { Failure, isFailure, messageOf } from '../../../contracts/messages/failure.ts';
import { cameraAt, type CameraSettings } from '../../../contracts/rig/cameras.ts';
import type { RigProfile } from '../../../contracts/rig/profile.ts';
import type { Log } from '../../../lib/service/log.ts';
import { openCamera } from '../cameras/camera.ts';
import { newProfile, offerOf } from './new-profile.ts';
import { likeliest, presetsOf } from './presets.ts';
import { type Found, probe } from './probe.ts';
import type { SavedRigs } from './saved-rigs.ts';
import { BROWSER_CAMERA, realPathOf, type Surroundings } from './surroundings.ts';

/** The bridge that does the connecting. */
export interface Bridge {
  profile: RigProfile;
  refuseIfAtWork(): Promise<void>;
  /** Whether the lab has a rig of this name, or a calibration for one. */
  knows(name: string): Promise<boolean>;
  restart(): void;
}

const BROWSER_LAG_MS = 200;

const webcamValue = (index: number) => `webcam-${index + 1}`;

/** Of an address that may hold a password or a key, only what names the device. */
const placeOf = (address: string) => (address.startsWith('/') ? address : (URL.parse(address)?.host ?? address));

function summaryOf({ gantry, camera }: RigProfile): string {
  const machine = 'url' in gantry ? gantry.url : 'address' in gantry ? gantry.address : undefined;
  const eye = 'url' in camera ? camera.url : 'device' in camera ? camera.device : undefined;
  return `Machine: ${machine ? placeOf(machine) : gantry.driver}; camera: ${eye ? placeOf(eye) : camera.driver}.`;
}

/** Connects on this computer: in a bridge, or with no lab, for the next one that starts. */
export class LocalConnector implements Connector {
  /** It stays here between the survey and the choice, with the key that it needed. */
  private latest?: { survey: string; found: Found };

  constructor(
    private readonly saved: SavedRigs,
    private readonly surroundings: Surroundings,
    private readonly log: Log,
    private readonly bridge?: Bridge,
  ) {}

  list(): Promise<Machines> {
    const saved = this.saved.names().map((name) => {
      try {
        return { name, summary: summaryOf(this.saved.load(name)) };
      } catch (error) {
        return { name, summary: messageOf(error) };
      }
    });
    return Promise.resolve({
      inUse: this.inUse,
      original: this.saved.original,
      saved,
      ports: this.surroundings.ports(),
    });
  }

  async survey(typed: Whereabouts): Promise<Survey> {
    await this.bridge?.refuseIfAtWork();
    const address = this.surroundings.reach(typed.address);
    const gantry = this.bridge?.profile.gantry;
    if (gantry && 'address' in gantry && realPathOf(gantry.address) === realPathOf(address)) {
      throw new Failure(
        'rig-busy',
        `Rig ${this.inUse} is on that port; swap to another rig before you connect it anew.`,
      );
    }
    const found = await probe({ ...typed, address }, this.log).catch((error: unknown) => {
      throw isFailure(error, 'gantry-fault') ? this.withHint(error, typed.address) : error;
    });
    const { family, what, model, advice = [], webcams = [] } = found;
    this.latest = { survey: randomUUID(), found };
    return {
      survey: this.latest.survey,
      found: `${what}${model ? ` (${model})` : ''}.`,
      advice,
      presets: presetsOf(family).map((preset) => offerOf(preset, found)),
      preset: likeliest(found)?.name,
      cameras: [
        ...webcams.map(({ name }, index) => ({ value: webcamValue(index), label: `The print server's: ${name}` })),
        ...(await this.surroundings.cameras()),
      ],
    };
  }

  async connect(machine: NewMachine): Promise<Connected> {
    if (machine.survey !== this.latest?.survey) {
      throw new Failure('not-found', 'Another machine has been looked for since; look for this one again.');
    }
    const { found } = this.latest;
    const presets = presetsOf(found.family);
    const preset = presets.find(({ name }) => name === machine.preset);
    if (!preset) {
      throw new Failure('bad-input', `The presets for this machine are ${presets.map(({ name }) => name).join(', ')}.`);
    }
    const name = await this.nameFor(machine);
    const camera = this.cameraFor(machine.camera, found);
    const profile = newProfile(preset, found, { ...machine, name, camera });
    await tryCamera(camera).catch((error: unknown) => {
      const failure = new Failure('camera-fault', `${messageOf(error)} Check the camera, or choose another.`);
      throw this.withHint(failure, 'url' in camera ? camera.url : '');
    });
    await this.bridge?.refuseIfAtWork();
    await this.saved.save(name, profile);
    await this.use(name);
    return { rig: name, file: this.saved.fileOf(name) };
  }

  async swap(name: string): Promise<void> {
    if (name === this.inUse) return;
    if (name !== this.saved.original) this.saved.load(this.savedName(name));
    await this.bridge?.refuseIfAtWork();
    await this.use(name);
  }

  async forget(name: string): Promise<void> {
    if (name === this.inUse) throw new Failure('rig-busy', `Rig ${name} is in use; swap to another first.`);
    await this.saved.forget(this.savedName(name));
  }

  private get inUse(): string {
    return this.bridge?.profile.name ?? this.saved.chosen() ?? this.saved.original;
  }

  private async use(name: string): Promise<void> {
    await this.saved.choose(name);
    this.bridge?.restart();
  }

  private savedName(name: string): string {
    const names = this.saved.names();
    if (names.includes(name)) return name;
    const connected = names.join(', ') || 'none';
    throw new Failure('not-found', `No machine named ${name} has been connected (those that have: ${connected}).`);
  }

  /** Touch heights are stored by name, and another machine's could drive the tool through a phone. */
  private async nameFor({ name, preset, replace }: NewMachine): Promise<string> {
    const isTaken = async (wanted: string) =>
      wanted === this.saved.original || this.saved.hasEverHad(wanted) || !!(await this.bridge?.knows(wanted));
    if (name === undefined) {
      for (let count = 1; ; count++) {
        const numbered = count === 1 ? preset : `${preset}_${count}`;
        if (!(await isTaken(numbered))) return numbered;
      }
    }
    if (name !== this.saved.original && (replace || !(await isTaken(name)))) return name;
    const remedy = name === this.saved.original ? '' : ', or say that it replaces that machine';
    throw new Failure('bad-input', `The name ${name} is taken; choose another${remedy}.`);
  }

  private cameraFor(typed: string, { webcams = [] }: Found): CameraSettings {
    if (typed === BROWSER_CAMERA) return { driver: 'browser', lagMs: BROWSER_LAG_MS };
    const address = this.surroundings.reach(webcams.find((_, index) => typed === webcamValue(index))?.url ?? typed);
    return cameraAt(address);
  }

  private withHint({ code, message }: Failure, address: string): Failure {
    return new Failure(code, message + this.surroundings.hintOn(address));
  }
}

/** A browser's has nothing to show until its rig is there. */
async function tryCamera(settings: CameraSettings): Promise<void> {
  if (settings.driver === 'browser') return;
  const camera = openCamera(settings);
  await camera.capture().finally(() => camera.close());
}
