import { timestampDate } from '@bufbuild/protobuf/wkt';
import type { MemberResult } from '@tactica/client';
import { spellDuration } from '../../../lib/duration';
import { useLanguage, useMessages } from '../../../lib/i18n';
import { milliseconds } from '../../../play/run/facts';
import { icons } from '../../../ui/Icon';
import { IconButton } from '../../../ui/IconButton';
import { messages as setMessages } from '../messages';
import { usePager } from '../Pager';
import { messages } from './messages';
import { type Column, resultOf } from './tally';

/** With 500 members, more columns would make the page slow. */
const PAGE_SIZE = 40;

interface Props {
  columns: Column[];
  members: MemberResult[];
  onOpen: (column: Column) => void;
  onRemove: (member: MemberResult) => void;
}

/** Members by Puzzles. */
export function Grid({ columns, members, onOpen, onRemove }: Props) {
  const t = useMessages(messages);
  const shared = useMessages(setMessages);
  const language = useLanguage();
  const paged = usePager(columns, PAGE_SIZE);
  const shown = paged.shown.map(({ puzzle }) => puzzle);
  const dates = new Intl.DateTimeFormat(language, { dateStyle: 'short', timeStyle: 'short' });
  const words = { solved: t.solved, failed: t.missed, '': t.unplayed };
  const mark = ({ isMostMissed }: Column) => (isMostMissed ? 'sets-most' : undefined);
  return (
    <>
      {paged.pager}
      <div class="sets-grid" tabIndex={-1}>
        <table aria-label={t.results}>
          <thead>
            <tr>
              <th scope="col">{t.member}</th>
              <th scope="col">{t.solved}</th>
              {shown.map((column) => (
                <th key={column.number} scope="col" class={mark(column)}>
                  <button
                    type="button"
                    aria-haspopup="dialog"
                    aria-label={
                      shared.puzzle(column.number) + (mark(column) ? `, ${t.mostMissed}` : '')
                    }
                    onClick={() => onOpen(column)}
                  >
                    {column.number}
                  </button>
                </th>
              ))}
              <th scope="col">{t.time}</th>
              <th scope="col">{t.cycles}</th>
              <th scope="col">{t.finished}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {members.map((member) => (
              <tr key={member.memberId}>
                <th scope="row" title={member.displayName}>
                  <bdi>{member.displayName}</bdi>
                </th>
                <td>{`${member.solvedPuzzleIds.length}/${columns.length}`}</td>
                {shown.map((column) => {
                  const result = resultOf(column, member);
                  return (
                    <td key={column.number} class="sets-result" data-result={result}>
                      <span class="sr-only">{words[result]}</span>
                    </td>
                  );
                })}
                <td>
                  {milliseconds(member.solvingTime) > 0
                    ? spellDuration(milliseconds(member.solvingTime), language)
                    : '–'}
                </td>
                <td>{member.runCount}</td>
                <td>{member.finishTime ? dates.format(timestampDate(member.finishTime)) : '–'}</td>
                <td>
                  <IconButton
                    icon={icons.trash}
                    label={t.removeOne(member.displayName)}
                    onClick={() => onRemove(member)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{t.misses}</th>
              <td />
              {shown.map((column) => (
                <td key={column.number} class={mark(column)}>
                  {column.missedBy.length}
                </td>
              ))}
              <td colSpan={4} />
            </tr>
          </tfoot>
        </table>
      </div>
      <p class="caption sets-legend" aria-hidden="true">
        <span class="sets-result" data-result="solved" /> {t.solved}
        <span class="sets-result" data-result="failed" /> {t.missed}
        <span class="sets-most" /> {t.mostMissed}
      </p>
    </>
  );
}
