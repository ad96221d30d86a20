/** The picker's settings other than Themes. */

import type { Opening } from '@tactica/client';
import { useId, useState } from 'preact/hooks';
import { useLanguage, useMessages } from '../../../lib/i18n';
import type { Choice } from '../../../play/puzzle/choice';
import { OFFSETS } from '../choice';
import { signed } from '../../../play/puzzle/RatingChange';
import type { useOpenings } from '../training';
import { messages } from './messages';

export interface FieldProps {
  choice: Choice;
  onChange: (part: Partial<Choice>) => void;
}

export function Level({ choice, onChange }: FieldProps) {
  const t = useMessages(messages);
  return (
    <div class="stack">
      <fieldset class="picker-level">
        <legend>
          {t.level}{' '}
          <span class="caption">{t.levelText(choice.offset ? signed(choice.offset) : '')}</span>
        </legend>
        <div class="segments">
          {OFFSETS.map((offset, index) => (
            <button
              key={offset}
              type="button"
              aria-pressed={offset === choice.offset}
              onClick={() => onChange({ offset })}
            >
              {t.steps[index]}
            </button>
          ))}
        </div>
      </fieldset>
      <label class="picker-switch">
        <input
          type="checkbox"
          checked={choice.favorsWeak}
          onChange={(event) => onChange({ favorsWeak: event.currentTarget.checked })}
        />
        {t.favorWeak} <span class="caption">{t.favorWeakText}</span>
      </label>
    </div>
  );
}

/** The opening, where the server has any, and the range. Folded on a phone, to leave the Themes in view. */
export function Bounds({
  choice,
  openings,
  onChange,
}: FieldProps & { openings: ReturnType<typeof useOpenings> }) {
  const t = useMessages(messages);
  const { opening, min, max } = choice;
  const [startsOpen] = useState(matchMedia('(width >= 760px) and (height >= 500px)').matches);
  const { family, variations } = openings;
  const families = openings.families.data ?? [];
  return (
    <details class="picker-bounds" open={startsOpen}>
      <summary>{families.length > 0 ? t.openingAndRange : t.range}</summary>
      <div>
        {families.length > 0 && (
          <>
            <OpeningField
              label={t.opening}
              whole={t.anyOpening}
              openings={families}
              value={family?.key ?? ''}
              onChange={(key) => onChange({ opening: key })}
            />
            <OpeningField
              label={t.variation}
              whole={t.anyVariation}
              family={family}
              openings={variations}
              value={opening}
              onChange={(key) => onChange({ opening: key })}
            />
          </>
        )}
        <BoundField label={t.min} value={min} onChange={(value) => onChange({ min: value })} />
        <BoundField label={t.max} value={max} onChange={(value) => onChange({ max: value })} />
      </div>
    </details>
  );
}

interface OpeningProps {
  label: string;
  /** Names the first option, which takes them all. */
  whole: string;
  /** Set if `openings` are its variations. */
  family?: Opening | undefined;
  openings: Opening[];
  value: string;
  onChange: (key: string) => void;
}

function OpeningField({ label, whole, family, openings, value, onChange }: OpeningProps) {
  const language = useLanguage();
  const id = useId();
  // By their own names, so that typing the first letters finds one.
  const options = openings
    .map((it) => ({
      ...it,
      name: it.displayName.replace(family?.displayName ?? '', '').replace(/^[:\s]+/, ''),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <div class="field picker-opening">
      <label class="caption" for={id}>
        {label}
      </label>
      <select
        id={id}
        class="input"
        value={value}
        disabled={options.length === 0}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        <option value={family?.key ?? ''}>{whole}</option>
        {options.map(({ key, name, puzzleCount }) => (
          <option key={key} value={key}>
            {`${name} (${puzzleCount.toLocaleString(language)})`}
          </option>
        ))}
      </select>
    </div>
  );
}

function BoundField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (value: number) => void;
}) {
  const id = useId();
  return (
    <div class="field">
      <label class="caption" for={id}>
        {label}
      </label>
      <input
        id={id}
        class="input"
        inputMode="numeric"
        maxLength={4}
        autocomplete="off"
        placeholder={useMessages(messages).noBound}
        value={value || ''}
        onInput={(event) => onChange(Number(event.currentTarget.value.replace(/\D/g, '')))}
      />
    </div>
  );
}
