/** Which Puzzles the Player wants, read from a query. */

export const ROLES = ['required', 'oneOf', 'excluded'] as const;
/** What a choice asks of a Theme. */
export type ThemeRole = (typeof ROLES)[number];

export interface Choice extends Record<ThemeRole, string[]> {
  opening: string;
  /** Bounds of the difficulty; 0 is none. Like `offset`, NaN if the URL has no number there. */
  min: number;
  max: number;
  /** From the Puzzle rating. */
  offset: number;
  favorsWeak: boolean;
}

export function readChoice(search: string): Choice {
  const query = new URLSearchParams(search);
  const keys = (name: string): string[] => [
    ...new Set(query.getAll(name).flatMap((list) => list.match(/[^\s,]+/g) ?? [])),
  ];
  const number = (name: string): number => {
    const text = query.get(name)?.trim() || '0';
    return /^-?\d{1,5}$/.test(text) ? Number(text) : NaN;
  };
  return {
    required: keys('theme'),
    oneOf: keys('any'),
    excluded: keys('not'),
    opening: query.get('opening') ?? '',
    min: number('min'),
    max: number('max'),
    offset: number('offset'),
    favorsWeak: query.get('weak') === '1',
  };
}

export function filterOf({ required, oneOf, excluded, opening, min, max }: Choice) {
  return {
    allThemes: required,
    anyThemes: oneOf,
    noThemes: excluded,
    opening,
    minDifficulty: min,
    maxDifficulty: max,
  };
}

export const isReadable = ({ min, max, offset }: Choice): boolean =>
  !Number.isNaN(min + max + offset);

/** The request for the next Puzzle of a choice. */
export const requestOf = (choice: Choice) => ({
  filter: filterOf(choice),
  difficultyOffset: choice.offset,
  favorWeakThemes: choice.favorsWeak,
});
