import './worksheet.css';
import type { PuzzleSet } from '@tactica/client';
import { useState } from 'preact/hooks';
import { colorOf, numbered } from '../../../board/notation';
import { defineMessages, useLanguage, useMessages } from '../../../lib/i18n';
import { Loading } from '../../../ui/Loading';
import { Lesson } from '../../../play/run/Lesson';
import { messages as runMessages } from '../../runs/messages';
import { Refusal } from '../../runs/Refusal';
import { usePager } from '../Pager';
import { leadOf, type Numbered, Picture } from '../preview';
import { EmptySet, SetFrame } from '../SetFrame';
import { usePuzzles } from '../sets';

const PER_SHEET = 6;
/** Printed at a time, so that a Set of 2,000 does not stall the browser. */
const BATCH = 20 * PER_SHEET;

const messages = defineMessages(
  {
    print: 'Print',
    about: 'Six diagrams to a page, on A4 or Letter. The answers start on a page of their own.',
    withAnswers: 'With the answers',
    name: 'Name',
    answers: 'Answers',
    after: (move: string) => `after ${move}`,
  },
  {
    print: 'Imprimer',
    about: 'Six diagrammes par page, en A4 ou Letter. Les réponses commencent sur une page à part.',
    withAnswers: 'Avec les réponses',
    name: 'Nom',
    answers: 'Réponses',
    after: (move) => `après ${move}`,
  },
);

export default function WorksheetPage() {
  return <SetFrame part="/worksheet" content={Worksheet} />;
}

function Worksheet({ set }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const { data, error, refetch } = usePuzzles(set);
  const { shown, pager } = usePager(data ?? [], BATCH);
  const [withAnswers, setWithAnswers] = useState(true);
  if (error) return <Refusal error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  if (data.length === 0) return <EmptySet set={set} />;
  const sheets = Array.from({ length: Math.ceil(shown.length / PER_SHEET) }, (_, index) =>
    shown.slice(index * PER_SHEET, (index + 1) * PER_SHEET),
  );
  return (
    <>
      <div class="card stack sets-printing">
        <div class="buttons sets-start">
          <button class="button primary" type="button" onClick={() => print()}>
            {t.print}
          </button>
          <label class="sets-switch">
            <input
              type="checkbox"
              checked={withAnswers}
              onChange={(event) => setWithAnswers(event.currentTarget.checked)}
            />
            {t.withAnswers}
          </label>
          {pager}
        </div>
        <p class="caption">{t.about}</p>
      </div>
      {sheets.map((sheet, index) => (
        <section key={index} class="card sets-sheet">
          <div class="sets-sheet-head">
            <h2>{set.title}</h2>
            <p>{t.name}</p>
          </div>
          <ol class="sets-diagrams">
            {sheet.map((each) => (
              <Diagram key={each.number} {...each} />
            ))}
          </ol>
        </section>
      ))}
      {withAnswers && <Answers title={`${set.title} · ${t.answers}`} puzzles={shown} />}
    </>
  );
}

function Diagram({ puzzle, number }: Numbered) {
  const t = useMessages(messages);
  const { toPlay } = useMessages(runMessages);
  const lead = numbered(puzzle.solution.slice(0, leadOf(puzzle)), useLanguage());
  return (
    <li>
      <h3>
        {`${number}. ${toPlay(colorOf(puzzle.playerColor))}`} <span>{lead && t.after(lead)}</span>
      </h3>
      <div class="sets-diagram">
        <Picture puzzle={puzzle} withCoordinates />
      </div>
      <p>{puzzle.prompt}</p>
    </li>
  );
}

function Answers({ title, puzzles }: { title: string; puzzles: Numbered[] }) {
  const language = useLanguage();
  return (
    <section class="card sets-sheet">
      <h2>{title}</h2>
      <ol class="sets-answers">
        {puzzles.map(({ puzzle, number }) => (
          <li key={number}>
            <strong>{number}</strong>
            <div>
              <p>{numbered(puzzle.solution.slice(leadOf(puzzle)), language)}</p>
              <Lesson puzzle={puzzle} />
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
