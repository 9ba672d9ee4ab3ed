// A game is a folder of facets. Each host loads only its own, so that the planner never loads OpenCV.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { FamilyMember, GameDefinition } from '../../contracts/games/definition.ts';
import type { InstalledGame } from '../../contracts/games/installed.ts';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';

const FORMS = ['.js', '/index.js', '.ts', '/index.ts'];

/** A facet is a file, or a folder with an index once it has outgrown one. */
export const findFacet = (folder: string, facet: string): string | undefined =>
  FORMS.map((form) => new URL(facet + form, folder)).find((url) => existsSync(url))?.href;

/** What the facet exports by default; undefined if the folder has no such facet. */
export async function loadFacet<Facet>({ folder }: { folder: string }, facet: string): Promise<Facet | undefined> {
  const url = findFacet(folder, facet);
  if (!url) return undefined;
  try {
    const module = (await import(url)) as { default?: Facet };
    if (module.default === undefined) throw new Error('It has no default export.');
    return module.default;
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('invalid-config', `${fileURLToPath(url)} cannot be loaded: ${messageOf(error)}`);
  }
}

/** Of those `owners` that have the facet, in their order. */
export async function loadFacets<Facet, Owner extends { folder: string } = { folder: string }>(
  owners: Owner[],
  facet: string,
): Promise<Map<Owner, Facet>> {
  const loaded = await Promise.all(owners.map(async (owner) => [owner, await loadFacet<Facet>(owner, facet)] as const));
  return new Map(loaded.flatMap(([owner, found]) => (found === undefined ? [] : [[owner, found] as [Owner, Facet]])));
}

export async function loadGame(folder: string): Promise<InstalledGame> {
  const definition = await loadFacet<GameDefinition | FamilyMember>({ folder }, 'index');
  if (!definition) throw new Failure('invalid-config', `${fileURLToPath(folder)} has no index.ts or index.js.`);
  const plugin = (definition as Partial<FamilyMember>).family ?? { ...(definition as GameDefinition), folder };
  return { name: definition.name, title: definition.title, folder, plugin, definition };
}
