import { ErrorReason } from '@tactica/client';
import { defineMessages } from '../../lib/i18n';

export const refusals = defineMessages(
  {
    reasons: {
      [ErrorReason.ATTEMPT_PENDING]:
        'This would show the rated Puzzle that you have started. Finish that one first, then come back.',
      [ErrorReason.RUN_NOT_FOUND]: 'You have no such Run. Go back, and start a new one.',
      [ErrorReason.SET_NOT_FOUND]:
        'This Set was deleted, or you are not one of its members. Ask its owner for a join link.',
      [ErrorReason.LIMIT_REACHED]:
        'A Set holds at most 2,000 Puzzles, and you can own 200 Sets. Nothing was added.',
    },
    toPending: 'Go to my rated Puzzle',
  },
  {
    reasons: {
      [ErrorReason.ATTEMPT_PENDING]:
        'Cela montrerait le problème classé que vous avez commencé. Terminez-le d’abord, puis revenez.',
      [ErrorReason.RUN_NOT_FOUND]:
        'Ce parcours n’existe pas. Revenez en arrière pour en commencer un autre.',
      [ErrorReason.SET_NOT_FOUND]:
        'Ce recueil a été supprimé, ou vous n’en êtes pas membre. Demandez un lien à son propriétaire.',
      [ErrorReason.LIMIT_REACHED]:
        'Un recueil contient au plus 2\u202f000 problèmes, et vous pouvez en posséder 200. Rien n’a été ajouté.',
    },
    toPending: 'Aller à mon problème classé',
  },
);
