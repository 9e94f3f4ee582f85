import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { findInstalled } from './installed.js';

/**
 * Runs a script in the installed Firefox, offline, and gives the awaited value of an expression, or its error's text.
 * Playwright drives only its own build of Firefox, so the page posts the answer back.
 */
export async function evaluateInFirefox(script: string, expression: string): Promise<unknown> {
  const executable = findInstalled('FIREFOX', ['firefox', 'firefox-esr']);
  const answer = `(async () => ${expression})().catch(String)
    .then((value) => fetch('/', { method: 'POST', body: JSON.stringify(value) }));`;
  const server = createServer((request, response) => {
    if (request.method === 'POST') return void json(request).then((value) => server.emit('answer', value));
    const [type, body] =
      request.url === '/' ? ['html', '<script src="/run"></script>'] : ['javascript', `${script};${answer}`];
    response.writeHead(200, { 'content-type': `text/${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = await mkdtemp(join(tmpdir(), 'hadal-firefox-'));
  const address = `http://127.0.0.1:${server.address().port}/`;
  const firefox = spawn(executable, ['--headless', '--offline', '--profile', profile, address], { stdio: 'ignore' });
  const exit = once(firefox, 'exit');
  try {
    const [value] = await Promise.race([
      once(server, 'answer', { signal: AbortSignal.timeout(80_000) }),
      exit.then(([status]) => [`Firefox exited with ${status}`]),
    ]);
    return value;
  } finally {
    firefox.kill();
    await exit;
    server.close().closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
