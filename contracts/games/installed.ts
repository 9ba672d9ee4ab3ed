// The games of this process. `loadGames` fills the list before any message is read.
import { z } from 'zod';
import type { Family, FamilyMember, Fields, GameDefinition } from './definition.ts';

/** A game's definition with the URL of the folder that holds its facets; for the members of a family, the family's. */
export type Plugin = Family;

export interface InstalledGame {
  name: string;
  title: string;
  /** The URL of its own folder. */
  folder: string;
  plugin: Plugin;
  /** What its `index` exports. */
  definition: GameDefinition | FamilyMember;
}

let installed: InstalledGame[] | undefined;

export function installGames(games: InstalledGame[]): void {
  installed = games;
}

export function installedGames(): InstalledGame[] {
  if (!installed) throw new Error('The games have not been loaded yet.');
  return installed;
}

export const gameNames = (): string[] => installedGames().map(({ name }) => name);

export const plugins = (): Plugin[] => [...new Set(installedGames().map(({ plugin }) => plugin))];

/** Undefined if this lab lacks the game, whose jobs it may hold all the same. */
export const pluginOf = (game: string | undefined): Plugin | undefined =>
  installedGames().find(({ name }) => name === game)?.plugin;

/** The game that the rig is set up for, during a job or for a request to play. */
export const setUpOf = (played: { game: string }): string => pluginOf(played.game)?.setUpFor?.(played) ?? played.game;

export const gamesOf = (plugin: Pick<Plugin, 'name'>): InstalledGame[] =>
  installedGames().filter((game) => game.plugin.name === plugin.name);

/** For a request that this lab must be able to serve. Everywhere else a game's name is any string. */
export const KnownGame: z.ZodType<string, string> = z.lazy(() => z.enum(gameNames()));

export const fieldsOfGames = (part: keyof Fields): z.ZodRawShape =>
  Object.fromEntries(plugins().flatMap(({ fields }) => Object.entries(fields?.[part] ?? {})));

/** Settings and requests are also journal entries, which have a `type`. */
const commonFields = new Set(['settings.type', 'request.type']);

/** Keeps a game from redefining a field that every game shares. */
export function reserveFields(common: z.ZodObject, ...parts: (keyof Fields)[]): void {
  for (const part of parts) for (const key of Object.keys(common.shape)) commonFields.add(`${part}.${key}`);
}

export const isCommonField = (part: keyof Fields, key: string): boolean => commonFields.has(`${part}.${key}`);

/** A schema with the fields that the games add to it. Its type has only the common ones. */
export function withGames<Common extends z.ZodObject>(common: Common, ...parts: (keyof Fields)[]) {
  reserveFields(common, ...parts);
  return z.lazy(() =>
    parts.reduce<z.ZodObject>((schema, part) => schema.extend(fieldsOfGames(part)), common),
  ) as unknown as z.ZodType<z.output<Common>, z.input<Common>>;
}
