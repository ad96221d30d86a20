import { ErrorReason, reasonOf } from '@tactica/client';
import { useRef } from 'preact/hooks';

/**
 * Sends a call that cannot succeed twice. After a try whose answer was lost, `refusal` may mean
 * that this try took effect, and `recover` then stands in for the answer.
 */
export function useRepeatable(refusal: ErrorReason) {
  const mayBeDone = useRef(false);
  return async <T>(call: () => Promise<T>, recover: (error: unknown) => Promise<T> | T) => {
    try {
      return await call();
    } catch (error) {
      if (mayBeDone.current && reasonOf(error) === refusal) return recover(error);
      mayBeDone.current ||= reasonOf(error) === ErrorReason.UNSPECIFIED;
      throw error;
    }
  };
}
