import { checkExercises } from './exercises.ts';
import { drawFigure } from './figure.ts';

checkExercises();
await drawFigure();
