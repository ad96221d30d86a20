import type { DescMethod } from '@bufbuild/protobuf';
import { Code, ConnectError, type Interceptor } from '@connectrpc/connect';
import { waitOf } from './errors.js';

const FIRST_PAUSE_MS = 200;
const LONGEST_WAIT_MS = 2000;

/** The contract says of these services and calls that they are safe to repeat. */
const REPEATABLE = [
  ...['RunService', 'MateTrailService'],
  ...['NextPuzzle', 'NextReview', 'StartReplay', 'ReportPuzzle', 'ChangePassword', 'ClaimTrial'],
  ...['UpdateSet', 'RemoveSetPuzzles', 'JoinSet', 'CancelMining'],
];

interface Marks {
  line?: string[];
  requestId?: string;
  source?: { case?: string };
}

function countsOnce(method: DescMethod, { line, requestId, source }: Marks): boolean {
  // Any level but the unknown one.
  if (method.idempotency) return true;
  if (REPEATABLE.includes(method.parent.name) || REPEATABLE.includes(method.name)) return true;
  // A second draw would add other Puzzles.
  return source ? source.case !== 'draw' : Boolean(line?.length || requestId);
}

/** `fetch` reports a lost connection as a TypeError. */
const isPassing = (error: unknown): boolean =>
  error instanceof TypeError || (error instanceof ConnectError && error.code === Code.Unavailable);

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal.addEventListener('abort', wake);
  });
}

/** Sends a call again where that cannot count twice. */
export const retrying =
  (retries: number): Interceptor =>
  (next) =>
  async (request) => {
    for (let tries = 0; ; tries++) {
      try {
        return await next(request);
      } catch (error) {
        // A refusal changed nothing, so after a rate limit any call may go again.
        const wait = (waitOf(error) ?? Infinity) * 1000;
        const isSafe = isPassing(error) && countsOnce(request.method, request.message as Marks);
        if (tries >= retries || !(isSafe || wait <= LONGEST_WAIT_MS)) throw error;
        const pause = isSafe ? FIRST_PAUSE_MS * 2 ** tries * (0.5 + Math.random()) : wait;
        await sleep(pause, request.signal);
        request.signal.throwIfAborted();
      }
    }
  };
