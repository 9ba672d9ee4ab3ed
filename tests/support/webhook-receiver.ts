import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from '../../lib/service/listen.ts';

/** `answer` is given each response, and may leave it open. */
export async function webhookReceiver(answer = (response) => response.end()) {
  const heard = [];
  const server = createServer(async (request, response) => {
    heard.push({ url: request.url, headers: request.headers, body: JSON.parse(await text(request)) });
    answer(response, heard.length);
  });
  const { port, close } = await listen(server, '127.0.0.1', 0);
  onTestFinished(close);
  return { url: `http://127.0.0.1:${port}`, heard };
}
