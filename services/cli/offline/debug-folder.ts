import { mkdir, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { type StageName, STAGES } from '../../../contracts/pictures/stages.ts';
import { type DrawnAttempt, Inspector, readerNames } from '../../../lib/imaging/stages/inspector.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';
import type { Photo } from '../../../lib/terminal/offline.ts';
import { tell } from '../../../lib/terminal/terminal.ts';

/** Where `read --debug` puts the stages of each photo. */
export class DebugFolder {
  private readonly stems = new Set<string>();

  constructor(private readonly path: string) {}

  inspect = ({ bytes }: Photo): Inspector => new Inspector(bytes);

  /** Whether or not the reading succeeded. */
  async explain(photo: string, inspector: Inspector): Promise<void> {
    const attempts = await inspector.draw();
    if (attempts.length === 0) return;
    await this.write(this.stemOf(photo), attempts).catch((error: unknown) => {
      throw new Failure('bad-input', `The stages cannot be written (${messageOf(error)}).`);
    });
  }

  /** Photos from different folders may have one name. */
  private stemOf(path: string): string {
    const name = path === '-' ? 'stdin' : parse(path).name;
    let stem = name;
    for (let copy = 2; this.stems.has(stem.toLowerCase()); copy++) stem = `${name}-${copy}`;
    this.stems.add(stem.toLowerCase());
    return stem;
  }

  private async write(stem: string, attempts: DrawnAttempt[]): Promise<void> {
    const nameOf = (reader: string, stage: StageName) => `${stem}.${reader}-${STAGES.indexOf(stage) + 1}-${stage}.png`;
    await mkdir(this.path, { recursive: true });
    // What an earlier reading left would pass for a stage that this one reached.
    const earlier = (await readerNames()).flatMap((reader) =>
      STAGES.map((stage) => join(this.path, nameOf(reader, stage))),
    );
    await Promise.all(earlier.map((path) => rm(path, { force: true })));

    const lines: string[] = [];
    for (const { reader, found, error, stages, refusals } of attempts) {
      lines.push(`${reader}: ${found ?? `${error!.message} (${error!.code})`}`);
      for (const { name, note, picture } of stages) {
        const png = await picture?.png({ compressionLevel: 2 }).toBuffer();
        if (png) await writeWhole(join(this.path, nameOf(reader, name)), png);
        lines.push(`  ${picture ? nameOf(reader, name) : name}: ${note}`);
      }
      lines.push(...refusals.map((refusal) => `  Turned down ${refusal}`), '');
    }
    const guide = join(this.path, `${stem}.stages.txt`);
    await writeWhole(guide, lines.join('\n'));
    tell(`The stages are explained in ${guide}.`);
  }
}
