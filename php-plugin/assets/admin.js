// Sends Supplyline's forms and buttons, and does what the reply says: see src/Admin/Reply.php.
(() => {
    'use strict';

    const FORM = '.supplyline-form';
    const words = window.supplylineWords;
    const pieces = window.supplylinePieces;

    function element(tag, properties, ...children) {
        const made = Object.assign(document.createElement(tag), properties);
        made.append(...children);
        return made;
    }

    function fieldsOf(form) {
        const fields = new FormData();
        for (const field of form?.querySelectorAll('[name]:enabled') ?? []) {
            if (field.files?.length) {
                fields.append(field.name, field.files[0]);
            } else if (field.selectedOptions) {
                [...field.selectedOptions].forEach((option) => fields.append(field.name, option.value));
            } else if (field.checked || !['checkbox', 'radio'].includes(field.type)) {
                fields.append(field.name, field.value);
            }
        }
        return fields;
    }

    /** Where replies are shown: under the button's own table or line of buttons. */
    function outputFor(button) {
        const anchor = button.closest('.supplyline-scroll') ?? button.closest('.supplyline-bar, p') ?? button;
        if (!anchor.nextElementSibling?.matches('.supplyline-output')) {
            anchor.after(element('div', { className: 'supplyline-output', role: 'status' }));
        }
        return anchor.nextElementSibling;
    }

    function showProgress(output, message, share) {
        const bar = element('progress', { ariaLabel: message, ...(share === null ? {} : { value: share }) });
        output.replaceChildren(element('p', { className: 'supplyline-progress' }, bar, message));
    }

    /** The engine begins an error with its own name for the field, where the owner knows only the label. */
    function nameFields(within, form) {
        for (const line of within.querySelectorAll('.notice-error > p:not(:has(*))')) {
            const [, name, fault] = line.textContent.match(/^(\w+)(: .*)$/s) ?? [];
            const field = name && form?.querySelector(`[name="${name}"]`);
            const label = field?.labels?.[0]?.textContent ?? field?.ariaLabel;
            if (label) {
                line.textContent = label + fault;
            }
        }
    }

    async function post(url, body) {
        const response = await fetch(url, { method: 'POST', body, headers: { Accept: 'application/json' } });
        return response.json();
    }

    function base64Of(blob) {
        return new Promise((resolve, onerror) => {
            const onload = ({ target }) => resolve(target.result.split(',')[1]);
            Object.assign(new FileReader(), { onload, onerror }).readAsDataURL(blob);
        });
    }

    /** Sends the files ahead of their form, which then only names them: see src/Admin/Pieces.php. */
    async function firstReply(url, fields, output) {
        const bytes = Number(pieces.bytes);
        const files = [...fields].filter(([, value]) => value instanceof File);
        files.forEach(([field]) => fields.delete(field));
        const form = new URLSearchParams(fields);
        for (const [field, file] of files) {
            const [id] = crypto.getRandomValues(new Uint32Array(1));
            const about = { id, size: file.size, name: file.name, modified: Math.floor(file.lastModified / 1000) };
            for (let start = 0; start < file.size; start += bytes) {
                showProgress(output, words.uploading, start / file.size);
                const base64 = await base64Of(file.slice(start, start + bytes));
                const reply = await post(pieces.url, new URLSearchParams({ ...about, start, base64 }));
                if ('html' in reply) {
                    return reply;
                }
            }
            Object.entries(about).forEach(([key, value]) => form.set(`${field}[${key}]`, value));
            showProgress(output, words.working, null);
        }
        return post(url, form);
    }

    async function lastReply(url, fields, output) {
        let reply = await firstReply(url, fields, output);
        while (reply.progress) {
            showProgress(output, reply.progress.message, reply.progress.share);
            fields.set('carry', reply.progress.carry);
            url = reply.progress.url ?? url;
            reply = await post(url, fields);
        }
        return reply;
    }

    async function run(url, button) {
        if (button.disabled || (button.dataset.confirm && !window.confirm(button.dataset.confirm))) {
            return;
        }
        const output = outputFor(button);
        const fields = fieldsOf(button.closest(FORM));
        button.disabled = true;
        showProgress(output, words.working, null);
        output.scrollIntoView({ block: 'nearest' });
        try {
            const reply = await lastReply(url, fields, output);
            if ('go' in reply) {
                return reply.go === '' ? window.location.reload() : window.location.assign(reply.go);
            }
            output.innerHTML = reply.html;
            nameFields(output, button.closest(FORM));
        } catch {
            const message = element('p', {}, words.noAnswer);
            output.replaceChildren(element('div', { className: 'notice notice-error inline' }, message));
        }
        button.disabled = false;
        output.scrollIntoView({ block: 'nearest' });
    }

    const onward = document.querySelector('[data-supplyline-onward]')?.dataset.supplylineOnward;
    if (onward) {
        window.location.replace(onward);
    }

    document.addEventListener('click', ({ target }) => {
        const button = target.closest('[data-supplyline-action]');
        if (button) {
            run(button.dataset.supplylineAction, button);
        }
    });

    document.addEventListener('submit', (event) => {
        if (event.target.matches(FORM)) {
            event.preventDefault();
            if (event.submitter) {
                run(event.target.getAttribute('action'), event.submitter);
            }
        }
    });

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

    document.addEventListener('focusin', async ({ target }) => {
        const url = target.dataset.supplylineSuggest;
        if (url && !target.list) {
            const list = element('datalist', { id: `${target.id}-suggestions` });
            target.after(list);
            target.setAttribute('list', list.id);
            list.innerHTML = await post(url).then((reply) => reply.html, () => '');
        }
    });

    const screen = document.querySelector('.wrap.supplyline');
    if (screen) {
        nameFields(screen, screen);
        screen.querySelector('.nav-tab-active')?.scrollIntoView({ block: 'nearest', inline: 'center' });
        // A reload starts from the top, where the action's notice is.
        history.scrollRestoration = 'manual';
    }
})();
