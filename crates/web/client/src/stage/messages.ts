import { defineMessages } from '../lib/i18n';

export const messages = defineMessages(
  {
    pieces: 'Pieces',
    moves: 'Moves',
    back: 'Previous Move',
    forward: 'Following Move',
    play: 'Play',
    hint: 'Hint',
    hintText: (place: string) => `Move the piece on ${place}.`,
    showSolution: 'Show solution',
    solutionQuestion: 'Show the solution?',
    solution: 'The solution',
    solutionText: 'Step through it with the arrows.',
  },
  {
    pieces: 'Pièces',
    moves: 'Coups',
    back: 'Coup précédent',
    forward: 'Coup suivant',
    play: 'Jouer',
    hint: 'Indice',
    hintText: (place) => `Jouez la pièce en ${place}.`,
    showSolution: 'Voir la solution',
    solutionQuestion: 'Voir la solution\u00a0?',
    solution: 'La solution',
    solutionText: 'Parcourez-la avec les flèches.',
  },
);
