import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import type { App } from '../../../lib/http/server.ts';
import { shippedFile } from '../../../lib/system/installation.ts';

const PACKAGE = 'src/tablehand';

/** By name, so that nothing else that may lie in the folder is handed out. */
function pythonPackage(): Buffer {
  const sources = readdirSync(shippedFile('clients', 'python', PACKAGE)).filter((name) => /\.(py|typed)$/.test(name));
  const files = ['pyproject.toml', ...sources.map((name) => `${PACKAGE}/${name}`)];
  const entries = files.map(
    (path) => [`tablehand/${path}`, readFileSync(shippedFile('clients', 'python', path))] as const,
  );
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

export function clientRoutes(app: App): void {
  let zipped: Buffer | undefined;
  app.get(
    '/python.zip',
    // pip sends no token, and the package holds nothing of this lab.
    { schema: { access: 'public', summary: 'The Python client, for "pip install" with this address.' } },
    (_request, reply) =>
      reply
        .type('application/zip')
        .header('cache-control', 'no-cache')
        .send((zipped ??= pythonPackage())),
  );
}
