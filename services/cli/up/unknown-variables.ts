import { variableOf } from '../../../lib/service/settings.ts';
import { CATALOGUE } from './service-catalogue.ts';
import { UpSettings } from './up-settings.ts';

/** Read where they are needed, and no service's settings. */
const OTHERS = ['ca', 'cacheDir', 'games', 'models', 'secretsDir'];

/** Variables that look like settings, and that nothing reads. Hosts such as Kubernetes add some, so none is refused. */
export function unknownVariables(environment: NodeJS.ProcessEnv): string[] {
  const schemas = [UpSettings, ...Object.values(CATALOGUE).map(({ settings }) => settings)];
  const known = [...schemas.flatMap(({ shape }) => Object.keys(shape)), ...OTHERS].map(variableOf);
  return Object.keys(environment).filter((name) => /^TABLEHAND_(?!TEST_)\w+$/.test(name) && !known.includes(name));
}
