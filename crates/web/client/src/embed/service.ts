/** The server that this script came from, and whose token goes there. */

import type { DescService } from '@bufbuild/protobuf';
import { type Client, createClient, type Transport } from '@connectrpc/connect';
import { AccountService, createTransport } from '@tactica/client';
import { storedValue } from '../lib/storage';

/** `refused` is a token that has just been refused, which a page that caches should drop. */
export type GetToken = (
  refused?: string,
) => string | null | undefined | Promise<string | null | undefined>;

const baseUrl = import.meta.url.replace(/\/[^/?#]*([?#].*)?$/, '');

/** The token of this site's trial, which all its elements and tabs share. */
export const trial = storedValue(`trial ${baseUrl}`, (found) =>
  typeof found === 'string' ? found : null,
);

let starting: Promise<void> | undefined;

/** However many elements ask at once, it starts one. */
export async function startTrial(): Promise<void> {
  if (trial.value) return;
  starting ??= createClient(AccountService, createTransport({ baseUrl }))
    .startTrial({})
    .then(({ token }) => trial.set(token))
    .finally(() => (starting = undefined));
  await starting;
}

/** Whether the server is up, and yet lets this page read no answer. */
export async function isOriginRefused(): Promise<boolean> {
  const reaches = (mode: RequestMode) =>
    fetch(`${baseUrl}/livez`, { mode }).then(Boolean, () => false);
  // In this order, a server that comes up between the two is not blamed.
  return (await reaches('no-cors')) && !(await reaches('cors'));
}

export class Service {
  readonly #transport: Transport;

  constructor(private readonly getToken?: GetToken) {
    this.#transport = createTransport({ baseUrl, token: (refused) => this.#token(refused) });
  }

  client<T extends DescService>(service: T): Client<T> {
    return createClient(service, this.#transport);
  }

  /** Whether the page gives a token, so that no trial is needed. */
  async hasUser(): Promise<boolean> {
    return Boolean(await this.getToken?.());
  }

  async #token(refused?: string): Promise<string | undefined> {
    if (!refused) return (await this.getToken?.()) || (trial.value ?? undefined);
    // A user's call must never be sent again as a trial's.
    if (refused !== trial.value) return (await this.getToken?.(refused)) ?? undefined;
    trial.set(null);
    return undefined;
  }
}
