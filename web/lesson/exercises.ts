/** Each exercise is a form whose `data-answer` is the value of the right choice. */
export function checkExercises(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>('form[data-answer]')) {
    form.addEventListener('change', () => {
      const right = new FormData(form).get('answer') === form.dataset.answer;
      form.dataset.state = right ? 'right' : 'wrong';
      const verdict = form.querySelector('output');
      if (verdict) verdict.value = right ? 'Right.' : 'Not that one. Try it above, then choose again.';
    });
  }
}
