import { strFromU8, unzipSync } from 'fflate';

/** Those that have their picture beside them. */
export function labelsInZip(bytes) {
  const files = unzipSync(new Uint8Array(bytes));
  const pictures = Object.keys(files).filter((name) => !name.endsWith('.json'));
  return pictures.map((name) => JSON.parse(strFromU8(files[name.replace(/\w+$/, 'json')])));
}

export async function labelsOfJob({ consoleUrl }, job) {
  return labelsInZip(await (await fetch(`${consoleUrl}/api/jobs/${job}/cases.zip`)).arrayBuffer());
}
