import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Name } from '../../../contracts/messages/names.ts';
import type { RigProfile } from '../../../contracts/rig/profile.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';

const HEADING = '# Written by "tablehand connect". It may hold keys and passwords, so do not share it.\n';
const OWNER_ONLY = 0o600;

export const rigsFolderIn = (dataDirectory: string): string => join(dataDirectory, 'rigs');

/** The folder of the profiles that connecting has written, and which of them stands in for the `original` rig. */
export class SavedRigs {
  constructor(
    private readonly folder: string,
    readonly original: string,
  ) {}

  names(): string[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder).sort() : [];
    return files.flatMap((file) => Name.safeParse(/^(.*)\.yaml$/.exec(file)?.[1]).data ?? []);
  }

  fileOf(name: string): string {
    return join(this.folder, `${name}.yaml`);
  }

  load(name: string): RigProfile {
    return loadProfile({ profile: this.fileOf(name), rig: name });
  }

  /** A forgotten machine's calibration is still stored, and another machine must not inherit it. */
  hasEverHad(name: string): boolean {
    return existsSync(this.fileOf(name)) || existsSync(this.forgottenFile(name));
  }

  save(name: string, profile: object): Promise<void> {
    return this.write(this.fileOf(name), HEADING + stringify(profile, { aliasDuplicateObjects: false }));
  }

  async forget(name: string): Promise<void> {
    await this.write(this.forgottenFile(name), '');
    await rm(this.fileOf(name));
  }

  chosen(): string | undefined {
    const name = existsSync(this.choiceFile) && readFileSync(this.choiceFile, 'utf8').trim();
    return this.names().find((saved) => saved === name);
  }

  choose(name: string): Promise<void> {
    return name === this.original ? rm(this.choiceFile, { force: true }) : this.write(this.choiceFile, `${name}\n`);
  }

  private get choiceFile(): string {
    return join(this.folder, `in-place-of-${this.original}`);
  }

  private forgottenFile(name: string): string {
    return join(this.folder, `${name}.forgotten`);
  }

  private async write(file: string, text: string): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeWhole(file, text, OWNER_ONLY);
  }
}
