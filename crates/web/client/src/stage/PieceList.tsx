import { useMessages } from '../lib/i18n';
import { messages } from './messages';

interface Props<Side extends string, Role extends string> {
  /** By square or point. */
  pieces: [place: string, piece: { side: Side; role: Role }][];
  /** The names of the sides and of the roles, in the order in which to read them out. */
  sides: Record<Side, string>;
  roles: Record<Role, string>;
}

/** The position in words, for screen readers. */
export function PieceList<Side extends string, Role extends string>({
  pieces,
  sides,
  roles,
}: Props<Side, Role>) {
  const t = useMessages(messages);
  const order = Object.keys(roles);
  const sorted = [...pieces].sort(
    ([a, one], [b, other]) =>
      order.indexOf(one.role) - order.indexOf(other.role) || a.localeCompare(b),
  );
  return (
    <section class="sr-only" aria-label={t.pieces}>
      <h2>{t.pieces}</h2>
      {Object.entries<string>(sides).map(([side, name]) => (
        <div key={side}>
          <h3>{name}</h3>
          <ul aria-label={name}>
            {sorted
              .filter(([, piece]) => piece.side === side)
              .map(([place, { role }]) => (
                <li key={place}>{`${roles[role]} ${place}`}</li>
              ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
