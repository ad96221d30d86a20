import { ErrorReason } from '@tactica/client';
import { defineMessages } from '../lib/i18n';

export const messages = defineMessages(
  {
    tag: 'en',
    region: 'Chess Puzzles',
    start: 'Start',
    name: 'Your name',
    invitations: {
      training: { title: 'Chess Puzzles', text: 'Find the best Move. They adapt to your level.' },
      storm: { title: 'Storm', text: 'Solve as many Puzzles as you can in 3 minutes.' },
      streak: { title: 'Streak', text: 'Ever harder Puzzles, until your first miss.' },
      daily: { title: 'Puzzle of the day', text: 'One try, and the same Puzzle for everyone.' },
      set: { title: 'A Set of Puzzles', text: 'Its owner will see your name and your results.' },
    },
    badAttribute: (names: string) =>
      `This board is not set up right. Check its attributes: ${names}.`,
    originRefused: (origin: string) =>
      `This site may not use the Puzzle server. Its operator must add ${origin} to --cors-origins.`,
    reasons: {
      [ErrorReason.NO_SESSION]: 'Sign in to this site again.',
      [ErrorReason.NOT_ALLOWED]: 'Sign in to this site to play.',
      [ErrorReason.NO_PUZZLE_LEFT]: 'No new Puzzle is left here.',
      [ErrorReason.UNKNOWN_THEME]: 'This board asks for a Theme that does not exist.',
      [ErrorReason.INVALID_FIELD]: 'Your name, or a setting of this board, cannot be used.',
      [ErrorReason.SET_NOT_FOUND]: 'No Set has this join code.',
      [ErrorReason.LIMIT_REACHED]: 'This Set is full, or you have joined too many.',
      [ErrorReason.ATTEMPT_PENDING]: 'Finish your rated Puzzle first: this would show it.',
    },
  },
  {
    tag: 'fr',
    region: 'Problèmes d’échecs',
    start: 'Commencer',
    name: 'Votre nom',
    invitations: {
      training: {
        title: 'Problèmes d’échecs',
        text: 'Trouvez le meilleur coup. Ils s’adaptent à votre niveau.',
      },
      storm: { title: 'Tempête', text: 'Résolvez un maximum de problèmes en 3 minutes.' },
      streak: {
        title: 'Série',
        text: 'Des problèmes de plus en plus durs, jusqu’à la première erreur.',
      },
      daily: { title: 'Problème du jour', text: 'Un seul essai, et le même problème pour tous.' },
      set: {
        title: 'Un recueil de problèmes',
        text: 'Son propriétaire verra votre nom et vos résultats.',
      },
    },
    badAttribute: (names) =>
      `Cet échiquier est mal configuré. Vérifiez ses attributs\u00a0: ${names}.`,
    originRefused: (origin) =>
      `Ce site n’a pas accès au serveur de problèmes. Son opérateur doit ajouter ${origin} à --cors-origins.`,
    reasons: {
      [ErrorReason.NO_SESSION]: 'Reconnectez-vous à ce site.',
      [ErrorReason.NOT_ALLOWED]: 'Connectez-vous à ce site pour jouer.',
      [ErrorReason.NO_PUZZLE_LEFT]: 'Il ne reste aucun nouveau problème ici.',
      [ErrorReason.UNKNOWN_THEME]: 'Cet échiquier demande un thème qui n’existe pas.',
      [ErrorReason.INVALID_FIELD]: 'Votre nom, ou un réglage de cet échiquier, ne convient pas.',
      [ErrorReason.SET_NOT_FOUND]: 'Aucun recueil n’a ce code.',
      [ErrorReason.LIMIT_REACHED]: 'Ce recueil est complet, ou vous en avez rejoint trop.',
      [ErrorReason.ATTEMPT_PENDING]:
        'Terminez d’abord votre problème classé\u00a0: ceci le montrerait.',
    },
  },
);
