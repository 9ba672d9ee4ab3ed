/// <reference types="node" />
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { defineConfig } from 'vite';

const root = import.meta.dirname;
const games = join(root, '../../../games');

/** A game may have pages of its own. Vite builds only those under its root, so each is given a place there. */
const gamePages = new Map(
  readdirSync(games, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\/show\/console\/.*\.html$/.test(file))
    .map((file) => [join(root, basename(file)), join(games, file)]),
);

const relinked = (file: string) =>
  readFileSync(file, 'utf8').replaceAll(/(?<=(?:src|href)=")\.[^"]+/g, (link) =>
    relative(root, join(dirname(file), link)),
  );

export default defineConfig({
  // A game's page may be served under a path, by a proxy.
  base: './',
  oxc: { jsx: { importSource: 'preact' } },
  plugins: [
    {
      name: 'game-pages',
      resolveId: (id) => (gamePages.has(id) ? id : null),
      load: (id) => (gamePages.has(id) ? relinked(gamePages.get(id)!) : null),
    },
  ],
  build: {
    rolldownOptions: {
      input: [...['index.html', 'sign-in.html', 'phone.html'].map((page) => join(root, page)), ...gamePages.keys()],
    },
  },
});
