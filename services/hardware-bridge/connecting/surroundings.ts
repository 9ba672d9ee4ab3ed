// The bridge's own computer: what is plugged into it, and how a container reaches it.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Offer } from '../../../contracts/lab/connecting.ts';
import { isLoopback } from '../../../lib/service/listen.ts';
import { hasPiCamera } from '../cameras/local.ts';

/** What stands for an address where there is none. */
export const [GPIO, NO_MACHINE, BROWSER_CAMERA] = ['gpio', 'none', 'browser'];

const SERIAL_PORT = /^(tty(USB|ACM)\d|cu\.(usb|wch))/;
/** A Raspberry Pi has a dozen video devices that are its codecs and its camera's raw stages. */
const NO_WEBCAM = /^(bcm2835|rpi|rp1|pisp|unicam)/;

const entriesOf = (folder: string) => (existsSync(folder) ? readdirSync(folder).sort() : []);
export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

export class Surroundings {
  constructor(
    private readonly settings: { devicesDir: string; hostAlias?: string },
    private readonly videoInfoDir = '/sys/class/video4linux',
  ) {}

  /** By their names, because the serial library's own list needs udev, which containers lack. */
  ports(): Offer[] {
    const names = entriesOf(this.settings.devicesDir);
    return [
      ...names.filter((name) => SERIAL_PORT.test(name)).map((name) => this.offerOf(name, 'serial')),
      { value: 'localhost', label: 'OctoPrint or Moonraker on this computer' },
      ...(names.includes('gpiochip0') ? [{ value: GPIO, label: "Motors on this computer's GPIO pins" }] : []),
      { value: NO_MACHINE, label: 'No machine, only a camera' },
    ];
  }

  async cameras(): Promise<Offer[]> {
    const webcams = entriesOf(this.settings.devicesDir).flatMap((name) => {
      if (!/^video\d+$/.test(name)) return [];
      const [title, index] = ['name', 'index'].map((fact) => {
        const file = join(this.videoInfoDir, name, fact);
        return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
      });
      // A webcam's second device carries only notes on its frames.
      return Number(index ?? 0) > 0 || NO_WEBCAM.test(title ?? '') ? [] : this.offerOf(name, 'v4l', title);
    });
    return [
      ...webcams,
      ...((await hasPiCamera()) ? [{ value: 'pi', label: "This Raspberry Pi's camera module" }] : []),
      { value: BROWSER_CAMERA, label: "A browser's camera" },
    ];
  }

  /** What a person calls `/dev/…` or `localhost` is their computer's, and not that of the bridge's container. */
  reach(address: string): string {
    const { devicesDir, hostAlias } = this.settings;
    if (address.startsWith('/dev/')) return join(devicesDir, address.slice('/dev/'.length));
    const [, before, host = '', after] = /^((?:\w+:\/\/)?(?:.*@)?)(\[[^\]]*\]|[^:/?#]*)(.*)$/s.exec(address)!;
    return hostAlias && isLoopback(host) ? before + hostAlias + after! : address;
  }

  /** Why a container may miss an address that works on its host. */
  hintOn(address: string): string {
    const { hostAlias } = this.settings;
    if (!hostAlias) return '';
    if (/\.local\b/.test(address)) return ' Docker cannot look up names that end in .local, so type the IP address.';
    return this.reach(address).includes(hostAlias)
      ? ' Docker cannot reach a server that listens on 127.0.0.1 alone; on OctoPi, use port 80.'
      : '';
  }

  /** Numbers go by the order of plugging in, so the name that udev makes of the device's own is kept instead. */
  private offerOf(name: string, kind: 'serial' | 'v4l', title?: string): Offer {
    const path = join(this.settings.devicesDir, name);
    const folder = join(this.settings.devicesDir, kind, 'by-id');
    const lasting = entriesOf(folder)
      .map((id) => join(folder, id))
      .find((link) => realPathOf(link) === realPathOf(path));
    title ??=
      lasting &&
      basename(lasting)
        .replace(/^usb-|-if\d+.*$/g, '')
        .replaceAll('_', ' ');
    return { value: lasting ?? path, label: title ? `${title} (/dev/${name})` : `/dev/${name}` };
  }
}
