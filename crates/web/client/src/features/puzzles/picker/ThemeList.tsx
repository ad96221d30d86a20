import { type Theme, ThemeGroup } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLanguage, useMessages } from '../../../lib/i18n';
import { type Choice, ROLES, type ThemeRole } from '../../../play/puzzle/choice';
import type { FieldProps } from './fields';
import { messages } from './messages';

const GROUPS = [
  ThemeGroup.MOTIF,
  ThemeGroup.MATE,
  ThemeGroup.PHASE,
  ThemeGroup.SPECIAL_MOVE,
  ThemeGroup.GOAL,
  ThemeGroup.LENGTH,
  ThemeGroup.ORIGIN,
  ThemeGroup.UNSPECIFIED,
] as const;

const TONES = { required: 'good', oneOf: 'info', excluded: 'bad' } as const;

/** Without case, accents or punctuation. */
const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[^\p{L}\d\s]/gu, '')
    .toLowerCase();

const only = (key?: string) => ({ required: key ? [key] : [], oneOf: [], excluded: [] });

function withRole(choice: Choice, key: string, wanted: string): Partial<Choice> {
  const list = (role: ThemeRole) => [
    ...choice[role].filter((it) => it !== key),
    ...(role === wanted ? [key] : []),
  ];
  return Object.fromEntries(ROLES.map((role) => [role, list(role)]));
}

/** A tap chooses one Theme. Only a Player who asks to combine them sees the three roles. */
export function ThemeList({ themes, choice, onChange }: FieldProps & { themes: Theme[] }) {
  const t = useMessages(messages);
  const section = useRef<HTMLElement>(null);
  const [search, setSearch] = useState('');
  const { required, oneOf, excluded } = choice;
  const [isCombining, setCombining] = useState(
    required.length > 1 || oneOf.length + excluded.length > 0,
  );
  const combine = (wanted: boolean): void => {
    setCombining(wanted);
    if (!wanted) onChange(only(required[0] ?? oneOf[0]));
  };

  const roleOf = ({ key }: Theme) => ROLES.find((role) => choice[role].includes(key));
  const words = plain(search).match(/\S+/g) ?? [];
  const matching = (textOf: (theme: Theme) => string): Theme[] =>
    themes.filter(
      (it) =>
        (it.puzzleCount > 0 || roleOf(it)) &&
        words.every((word) => plain(textOf(it)).includes(word)),
    );
  const byName = matching(({ displayName, key }) => `${displayName} ${key}`);
  const found = byName.length > 0 ? byName : matching(({ description }) => description);

  const tile = (theme: Theme) => {
    const role = roleOf(theme);
    return isCombining ? (
      <label key={theme.key} class={`picker-theme ${role ? TONES[role] : ''}`}>
        <About theme={theme} />
        <select
          class="input"
          aria-label={theme.displayName}
          value={role ?? ''}
          onChange={(event) => onChange(withRole(choice, theme.key, event.currentTarget.value))}
        >
          <option value="">{t.noRole}</option>
          {ROLES.map((each) => (
            <option key={each} value={each}>
              {t.roles[each]}
            </option>
          ))}
        </select>
      </label>
    ) : (
      <Option
        key={theme.key}
        checked={role !== undefined}
        onCheck={() => onChange(only(theme.key))}
      >
        <About theme={theme} />
      </Option>
    );
  };

  // Enter goes on to the first match, and does not train yet.
  const takeFirst = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const first = section.current?.querySelector<HTMLElement>('.picker-theme :is(input, select)');
    first?.focus();
    if (words.length > 0) first?.click();
  };
  return (
    <section ref={section} class="stack picker-themes" aria-label={t.themes}>
      <div class="picker-search">
        <input
          class="input"
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          value={search}
          onKeyDown={takeFirst}
          // A phone's keyboard would cover the matches.
          onClick={() =>
            matchMedia('(pointer: coarse)').matches && section.current?.scrollIntoView()
          }
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <label class="picker-switch">
          <input
            type="checkbox"
            checked={isCombining}
            onChange={(event) => combine(event.currentTarget.checked)}
          />
          {t.combine}
        </label>
      </div>
      {isCombining && <p class="caption">{t.combineText}</p>}
      {!isCombining && words.length === 0 && (
        <Option checked={required.length === 0} onCheck={() => onChange(only())}>
          <strong>{t.mixed}</strong> <span class="caption picker-description">{t.mixedText}</span>
        </Option>
      )}
      {GROUPS.map((group) => {
        const own = found.filter((theme) => theme.group === group);
        return (
          own.length > 0 && (
            <div key={group} class="picker-group">
              <h3>{t.groups[group]}</h3>
              {own.map(tile)}
            </div>
          )
        );
      })}
      {found.length === 0 && (
        <p class="muted" role="status">
          {t.noMatch}
        </p>
      )}
    </section>
  );
}

interface OptionProps {
  checked: boolean;
  onCheck: () => void;
  children: ComponentChildren;
}

/** A radio button: the whole list is one stop for Tab, and Enter trains. */
function Option({ checked, onCheck, children }: OptionProps) {
  return (
    <label class={checked ? 'picker-theme good' : 'picker-theme'}>
      <input type="radio" name="theme" checked={checked} onChange={onCheck} />
      {children}
    </label>
  );
}

function About({ theme }: { theme: Theme }) {
  return (
    <>
      <strong>{theme.displayName}</strong>{' '}
      <span class="caption">{theme.puzzleCount.toLocaleString(useLanguage())}</span>{' '}
      <span class="caption picker-description">{theme.description}</span>
    </>
  );
}
