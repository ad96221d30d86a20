import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const AGE = fileURLToPath(new URL('age.py', import.meta.url));

export interface Server {
  url: string;
  /** The binary's own address, which differs only behind a preview. */
  ownUrl: string;
  /** Makes all that is scheduled happen `days` earlier, as if that time had passed. */
  age: (days: number) => void;
  /** What a command of `tactica` prints, on the server's database. */
  run: (command: string[]) => string;
  stop: () => Promise<void>;
}

export interface ServerOptions {
  /** Commands of `tactica` to run on the new database first, such as `['load', file]`. */
  prepare?: string[][];
  /** More flags for `tactica serve`. */
  flags?: string[];
  env?: Record<string, string>;
}

/** Starts the real `tactica serve` on a database of its own. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const binary = process.env.TACTICA_BIN;
  if (!binary) throw new Error('Set TACTICA_BIN to a `tactica` built with `--features web`.');
  const folder = mkdtempSync(join(tmpdir(), 'tactica-e2e-'));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('TACTICA_'));
  const env = {
    ...Object.fromEntries(inherited),
    TACTICA_DATABASE: join(folder, 'tactica.db'),
    TACTICA_RATE_LIMITS: 'off',
    ...options.env,
  };
  const run = (command: string[]) =>
    execFileSync(binary, command, { env, stdio: 'pipe', encoding: 'utf8' });
  options.prepare?.forEach(run);

  const flags = ['--listen', '127.0.0.1:0', '--seed', '1', ...(options.flags ?? [])];
  const child = spawn(binary, ['serve', ...flags], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const stop = async () => {
    child.kill('SIGKILL');
    await closed;
    rmSync(folder, { recursive: true, force: true });
  };

  const age = (days: number) =>
    void execFileSync('python3', [AGE, env.TACTICA_DATABASE, String(days)]);

  for await (const line of createInterface(child.stdout)) {
    const url = /^listening on (\S+)/.exec(line)?.[1];
    if (!url) continue;
    const server = { url, ownUrl: url, age, run, stop };
    return process.env.TACTICA_PREVIEW ? behindPreview(server) : server;
  }
  await stop();
  throw new Error(`tactica serve ended before it listened:\n${log}`);
}

/** Serves `dist/` in place of the embedded client, so that an edit needs no Rust build. */
async function behindPreview(server: Server): Promise<Server> {
  const { preview } = await import('vite');
  const policy = (await fetch(server.url)).headers.get('content-security-policy') ?? '';
  const front = await preview({
    preview: {
      host: '127.0.0.1',
      port: 0,
      cors: false,
      proxy: { '/tactica.v1.': server.url, '/livez': server.url },
      headers: { 'content-security-policy': policy, 'access-control-allow-origin': '*' },
    },
  });
  return {
    ...server,
    url: new URL(front.resolvedUrls!.local[0]).origin,
    stop: () => front.close().then(server.stop),
  };
}
