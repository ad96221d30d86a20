import { ReportReason } from '@tactica/client';
import { defineMessages } from '../../../lib/i18n';

export const messages = defineMessages(
  {
    report: 'Report',
    reported: 'Reported',
    title: 'Report this Puzzle',
    question: 'What is wrong with it?',
    reasons: {
      [ReportReason.SECOND_SOLUTION]: 'Another Move wins too',
      [ReportReason.WRONG_SOLUTION]: 'The solution does not work',
      [ReportReason.WRONG_THEME]: 'A Theme does not fit',
      [ReportReason.OTHER]: 'Something else',
    },
    comment: 'Comment (optional)',
    readBy: 'It goes to whoever runs this site. Your Puzzle rating does not change.',
    replaces: 'It replaces your earlier report of this Puzzle.',
    send: 'Send the report',
    thanks: 'Thank you. Your report was sent.',
    own: 'This Puzzle belongs to its Set, not to this site. The Set’s owner can remove it.',
    tooMany: 'You have sent many reports.',
    badComment: 'The comment holds an invisible character. Please type it again.',
  },
  {
    report: 'Signaler',
    reported: 'Signalé',
    title: 'Signaler ce problème',
    question: 'Qu’est-ce qui ne va pas ?',
    reasons: {
      [ReportReason.SECOND_SOLUTION]: 'Un autre coup gagne aussi',
      [ReportReason.WRONG_SOLUTION]: 'La solution ne marche pas',
      [ReportReason.WRONG_THEME]: 'Un thème ne correspond pas',
      [ReportReason.OTHER]: 'Autre chose',
    },
    comment: 'Commentaire (facultatif)',
    readBy: 'Il est transmis aux responsables du site. Votre classement ne change pas.',
    replaces: 'Il remplace votre précédent signalement de ce problème.',
    send: 'Envoyer le signalement',
    thanks: 'Merci. Votre signalement a été envoyé.',
    own: 'Ce problème appartient à son recueil, pas à ce site. Le propriétaire du recueil peut le retirer.',
    tooMany: 'Vous avez envoyé beaucoup de signalements.',
    badComment: 'Le commentaire contient un caractère invisible. Saisissez-le à nouveau.',
  },
);
