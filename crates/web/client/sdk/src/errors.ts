import { ConnectError } from '@connectrpc/connect';
import { ErrorReason } from './gen/tactica/v1/errors_pb.js';

interface Details {
  reason?: string;
  retryDelay?: string;
  fieldViolations?: { field?: string }[];
}

/** The readable forms of a refusal's details, as one object. */
function detailsOf(error: unknown): Details {
  const details = error instanceof ConnectError ? error.details : [];
  return Object.assign({}, ...details.map((it) => 'debug' in it && it.debug)) as Details;
}

/** Why the server refused a call; UNSPECIFIED for any other failure, or a newer reason. */
export function reasonOf(error: unknown): ErrorReason {
  const known: unknown = ErrorReason[detailsOf(error).reason as keyof typeof ErrorReason];
  return typeof known === 'number' ? known : ErrorReason.UNSPECIFIED;
}

/** How many seconds a rate limit asks to wait, if it says. */
export function waitOf(error: unknown): number | undefined {
  const { retryDelay } = detailsOf(error);
  return retryDelay === undefined ? undefined : parseFloat(retryDelay);
}

/** The field that INVALID_FIELD or UNKNOWN_THEME is about, by its name in the protos. */
export function fieldOf(error: unknown): string | undefined {
  return detailsOf(error).fieldViolations?.[0]?.field;
}
