// The build replaces this file with one that has the engine's result structs, field by field.
/* eslint-disable @typescript-eslint/no-empty-object-type -- tsc would not keep an alias's name in declarations */
type Fields = Record<string, unknown>;

export interface Recommendation extends Fields {
  item: string;
  score: number;
}
export interface Verdict extends Fields {}
export interface CurvePoint extends Fields {}
export interface ColdStartSummary extends Fields {}
export interface GuessedAttribute extends Fields {}
export interface ColdStartMatrices extends Fields {}
export interface FactorSummary extends Fields {}
export interface Prediction extends Fields {}
export interface RatingMatrices extends Fields {}
export interface TransferSummary extends Fields {}
export interface CodebookSummary extends Fields {}
export interface CodebookMatrices extends Fields {}
export interface ZeroShotSummary extends Fields {}
export interface ZeroShotShowcase extends Fields {}
export interface Classification extends Fields {}
export interface ZeroShotMatrices extends Fields {}
export interface LabelledMatrix extends Fields {}
export interface RatedRecommendation extends Fields {}
