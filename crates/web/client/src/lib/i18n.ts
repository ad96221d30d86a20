import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { storedValue } from './storage';
import { useStore } from './store';

export type Language = 'en' | 'fr';
export type Translated<T> = Record<Language, T>;

const isLanguage = (tag: unknown): tag is Language => tag === 'en' || tag === 'fr';

/** The first of these tags that names a known language, or else English. */
export const firstKnown = (tags: readonly string[]): Language =>
  tags.map((tag) => tag.split('-')[0]?.toLowerCase()).find(isLanguage) ?? 'en';

/** Overrules the Player's choice, for what is inside it. */
export const FixedLanguage = createContext<Language | undefined>(undefined);

/** The Player's choice, or else the first language of the browser that is known. */
export const language = storedValue<Language>('language', (chosen) =>
  isLanguage(chosen) ? chosen : firstKnown(navigator.languages),
);

/** French must have exactly the keys of English, or the type check fails. */
export function defineMessages<T extends object>(en: T, fr: NoInfer<T>): Translated<T> {
  return { en, fr };
}

export function useLanguage(): Language {
  const chosen = useStore(language);
  return useContext(FixedLanguage) ?? chosen;
}

export function useMessages<T>(messages: Translated<T>): T {
  return messages[useLanguage()];
}
