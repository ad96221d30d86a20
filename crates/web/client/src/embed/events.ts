/** The DOM events that an element raises, with their `detail`. */
export interface Events {
  /** A Puzzle is over. Only training has a rating. */
  'tactica-result': {
    mode: string;
    puzzleId: string;
    solved: boolean;
    rating?: number;
    ratingChange?: number;
  };
  /** A Run is over. */
  'tactica-end': { mode: string; solvedCount: number; failedCount: number };
  /** `reason` is an `ErrorReason`'s name, or `ORIGIN_NOT_ALLOWED`. */
  'tactica-error': { reason: string; message: string };
}

export type Tell = <Type extends keyof Events>(type: Type, detail: Events[Type]) => void;
