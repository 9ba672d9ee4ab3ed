import type { Command } from 'commander';
import { addLabCommand } from '../../../lib/terminal/options.ts';
import type { BackupOptions } from '../backup/backup.ts';
import type { RestoreOptions } from '../backup/restore.ts';

export function addBackupCommands(program: Command): void {
  addLabCommand(program, 'backup', "save the lab's jobs, key frames, calibrations and stops as one file")
    .argument('<file>', 'such as lab.backup.gz; - for standard output')
    .option('--profile <file...>', 'rig profiles to take along')
    .action(async (file: string, options: BackupOptions) =>
      (await import('../backup/backup.ts')).backup(file, options),
    );

  addLabCommand(program, 'restore', 'add what a backup holds to the lab; nothing moves')
    .argument('<file>', '- for standard input')
    .option('--replace', 'overwrite calibrations and profiles that differ')
    .option('--profiles-to <folder>', 'where its rig profiles go', '.')
    .action(async (file: string, options: RestoreOptions) =>
      (await import('../backup/restore.ts')).restore(file, options),
    );
}
