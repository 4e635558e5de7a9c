(() => {
    'use strict';

    // In a group of fields, Enter presses the group's button. It would otherwise save the order round it.
    document.addEventListener('keydown', (event) => {
        const group = event.target.closest('div.supplyline-form');
        if (group && event.key === 'Enter' && event.target.matches('input')) {
            event.preventDefault();
            group.querySelector('[data-supplyline-action]').click();
        }
    });

    document.addEventListener('click', ({ target }) => {
        const { tick } = target.dataset;
        if (tick !== undefined) {
            for (const box of target.closest('.supplyline-states').querySelectorAll('[type=checkbox]')) {
                box.checked = tick.split(',').includes(box.value);
            }
        }
    });
})();
