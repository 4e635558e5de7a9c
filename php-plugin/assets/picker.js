/**
 * The dealer picker and the age attestation, for the classic checkout, the pay-for-order page and the checkout block.
 * It draws what the server says is needed (Checkout\Needs) and reports the choice. The server judges it.
 */
(() => {
    'use strict';

    const { __, _n, sprintf } = wp.i18n;

    /** Milliseconds of quiet before typing, or arrowing through the list, reaches the server. */
    const PAUSE = 250;

    /** Class names that give each kind of form its own look. */
    const CLASSIC = { heading: 'h3', field: 'form-row form-row-wide', input: 'input-text' };
    const BLOCK = { heading: 'h2', title: 'wc-block-components-title wc-block-components-checkout-step__title' };

    /** Strings among the children become text, never markup. */
    function element(tag, properties = {}, ...children) {
        const node = Object.assign(document.createElement(tag), properties);
        node.append(...children.filter(Boolean));
        return node;
    }

    function part(tag, name, ...children) {
        return element(tag, { className: `supplyline-picker__${name}` }, ...children);
    }

    function debounced(action) {
        let timer;
        return () => {
            clearTimeout(timer);
            timer = setTimeout(action, PAUSE);
        };
    }

    /** Leaves the node alone if nothing differs, so that a screen reader does not say it again. */
    function showLines(node, lines) {
        if (node.textContent !== lines.join('')) {
            node.replaceChildren(...lines.map((line) => element('p', {}, line)));
        }
    }

    class Picker {
        #root;
        #onChange;
        #needs = null;
        #dealer = null;
        #age = 0;
        #isTouched = false;
        #searchedState = null;
        #search = null;
        #nodes;

        /** @param {(choice: {dealer: string, age: number}) => void} onChange */
        constructor(root, look, onChange) {
            this.#root = root;
            this.#onChange = onChange;
            this.#nodes = this.#build(look);
        }

        get choice() {
            return { dealer: this.#dealer?.choice ?? '', age: this.#age };
        }

        update(needs) {
            this.#needs = needs;
            if (this.#dealer && this.#dealer.state !== needs.state) {
                this.#choose(null, this.#age);
            }
            // Once the buyer has chosen, an answer that was already on its way must not undo it.
            if (!this.#isTouched) {
                [this.#dealer, this.#age] = [needs.dealer, needs.age];
            }
            this.#draw();
            if (needs.needs_dealer && needs.state !== this.#searchedState) {
                this.#nodes.query.value = '';
                this.#list([]);
                this.#find();
            }
        }

        #build(look) {
            const query = element('input', {
                type: 'search',
                id: 'supplyline-search',
                className: look.input ?? '',
                maxLength: 100,
                autocomplete: 'off',
                enterKeyHint: 'search',
            });
            const nodes = {
                query,
                blocks: part('div', 'blocks'),
                routes: part('dl', 'routes'),
                status: part('div', 'status'),
                options: part('div', 'options'),
                chosen: part('div', 'chosen'),
                attest: element('input', { type: 'checkbox', id: 'supplyline-age' }),
                attestation: element('span'),
            };
            const title = __('Licensed dealer', 'supplyline');
            const label = __('Search by ZIP code, city, name or licence number', 'supplyline');
            nodes.dealers = part(
                'section',
                'dealers',
                element(look.heading, { className: look.title ?? '' }, title),
                part('p', 'intro', __('Some goods must go to a licensed dealer (FFL) in your state, where you collect them. The dealer may charge a fee.', 'supplyline')),
                nodes.routes,
                element(
                    'p',
                    { className: `supplyline-picker__search ${look.field ?? ''}` },
                    element('label', { htmlFor: query.id }, label),
                    query,
                ),
                nodes.status,
                nodes.options,
                nodes.chosen,
            );
            nodes.age = part('label', 'age', nodes.attest, nodes.attestation);
            nodes.blocks.setAttribute('role', 'alert');
            nodes.status.setAttribute('role', 'status');
            nodes.options.setAttribute('role', 'radiogroup');
            nodes.options.setAttribute('aria-label', title);
            nodes.options.setAttribute('aria-required', 'true');
            nodes.attest.setAttribute('aria-required', 'true');
            this.#root.replaceChildren(nodes.blocks, nodes.dealers, nodes.age);

            query.addEventListener('input', debounced(() => this.#find()));
            nodes.attest.addEventListener('change', () => {
                this.#choose(this.#dealer, nodes.attest.checked ? this.#needs.needs_age : 0);
            });
            // Enter in a field would place the order.
            nodes.dealers.addEventListener('keydown', (event) => {
                if (event.key === 'Enter') {
                    event.preventDefault();
                    event.target === query ? this.#find() : event.target.click();
                }
            });
            return nodes;
        }

        #choose(dealer, age) {
            [this.#dealer, this.#age, this.#isTouched] = [dealer, age, true];
            this.#draw();
            this.#onChange(this.choice);
        }

        #draw() {
            const [needs, nodes] = [this.#needs, this.#nodes];
            this.#root.hidden = !needs.needs_dealer && !needs.needs_age && needs.blocks.length === 0;
            showLines(nodes.blocks, needs.blocks.map((block) => block.message));

            nodes.dealers.hidden = !needs.needs_dealer;
            nodes.routes.replaceChildren(
                ...this.#route(__('To the dealer', 'supplyline'), true),
                ...this.#route(__('To you', 'supplyline'), false),
            );
            for (const radio of nodes.options.querySelectorAll('input')) {
                radio.checked = radio.value === this.#dealer?.choice;
            }
            /* translators: 1: a dealer's name, 2: a city */
            const chosen = __('Your dealer: %1$s, %2$s', 'supplyline');
            showLines(nodes.chosen, this.#dealer ? [sprintf(chosen, this.#dealer.name, this.#dealer.city)] : []);

            nodes.age.hidden = !needs.needs_age;
            nodes.attest.checked = this.#age >= (needs.needs_age ?? Infinity);
            /* translators: %d: age in years */
            const attestation = __('I confirm that I am at least %d years old.', 'supplyline');
            nodes.attestation.textContent = sprintf(attestation, needs.needs_age ?? 0);
        }

        #route(label, toDealer) {
            const isBlocked = (line) => this.#needs.blocks.some((block) => block.product_id === line.product_id);
            const lines = this.#needs.lines.filter((line) => line.to_dealer === toDealer && !isBlocked(line));
            const names = lines.map((line) => element('dd', {}, line.name));
            return names.length > 0 ? [element('dt', {}, label), ...names] : [];
        }

        async #find() {
            const { query, status } = this.#nodes;
            this.#searchedState = this.#needs.state;
            this.#search?.abort();
            if (!this.#needs.state) {
                showLines(status, [__('Enter your address to see the dealers in your state.', 'supplyline')]);
                return;
            }
            const url = new URL(supplylinePicker.searchUrl, location.href);
            url.searchParams.set('state', this.#needs.state);
            url.searchParams.set('search', query.value);
            const { signal } = (this.#search = new AbortController());
            try {
                const { dealers, more } = await (await fetch(url, { signal })).json();
                showLines(status, [this.#count(dealers.length, more)]);
                this.#list(dealers);
            } catch {
                if (!signal.aborted) {
                    showLines(status, [__('Dealers could not be found just now. Please search again.', 'supplyline')]);
                }
            }
        }

        #count(count, more) {
            const state = this.#needs.state_name;
            if (count === 0) {
                /* translators: %s: state */
                return sprintf(__('No dealer in %s matches. Try a nearby city or ZIP code.', 'supplyline'), state);
            }
            const format = more
                /* translators: 1: number of dealers, 2: state */
                ? __('The first %1$d dealers in %2$s. Search to find others.', 'supplyline')
                /* translators: 1: number of dealers, 2: state */
                : _n('%1$d dealer in %2$s.', '%1$d dealers in %2$s.', count, 'supplyline');
            return sprintf(format, count, state);
        }

        /** The chosen dealer stays in the list whatever the search, and the keyboard keeps its place. */
        #list(found) {
            const { options } = this.#nodes;
            const isMissing = this.#dealer && !found.some((dealer) => dealer.choice === this.#dealer.choice);
            const focused = options.contains(document.activeElement) ? document.activeElement.value : null;
            options.replaceChildren(...(isMissing ? [...found, this.#dealer] : found).map((it) => this.#option(it)));
            options.scrollTop = 0;
            this.#draw();
            if (focused !== null) {
                const radios = [...options.querySelectorAll('input')];
                (radios.find((radio) => radio.value === focused) ?? radios[0] ?? this.#nodes.query).focus();
            }
        }

        #option(dealer) {
            const radio = element('input', { type: 'radio', name: 'supplyline_option', value: dealer.choice });
            radio.addEventListener('change', () => this.#choose(dealer, this.#age));
            const mark = dealer.choice === 'store' ? __('Our store', 'supplyline') : __('Preferred', 'supplyline');
            const phone = dealer.phone.replace(/^(\d{3})(\d{3})(\d{4})$/, '($1) $2-$3');
            return part(
                'label',
                'option',
                radio,
                part('span', 'name', dealer.name, ' ', dealer.preferred && part('span', 'mark', mark)),
                part('span', 'detail', `${dealer.street}, ${dealer.city}, ${dealer.state} ${dealer.zip}`),
                part('span', 'detail', ...[phone, dealer.licence].filter(Boolean).map((it) => element('span', {}, it, ' '))),
            );
        }
    }

    /** The choice travels in hidden fields, and WooCommerce's own refresh of the totals brings the needs. */
    function joinClassicForm(root) {
        const fields = ['dealer', 'age'].map((name) => element('input', { type: 'hidden', name: `supplyline[${name}]` }));
        const refresh = debounced(() => jQuery('form.checkout').trigger('update'));
        const fill = ({ dealer, age }) => ([fields[0].value, fields[1].value] = [dealer, age]);
        const picker = new Picker(root, CLASSIC, (choice) => {
            fill(choice);
            refresh();
        });
        const update = () => {
            picker.update(JSON.parse(document.querySelector('.supplyline-needs').dataset.needs));
            fill(picker.choice);
        };
        root.after(...fields);
        jQuery(document.body).on('updated_checkout', update);
        update();
    }

    /** The choice goes to the cart, for the shipping, and again with the order, so that what is shown is what counts. */
    function joinCheckoutBlock({ registerCheckoutBlock, extensionCartUpdate }) {
        const { createElement, useEffect, useRef } = wp.element;
        const checkout = () => wp.data.dispatch('wc/store/checkout');
        const attach = (choice) => checkout().setExtensionData('supplyline', choice);

        function start(root) {
            const send = () => extensionCartUpdate({ namespace: 'supplyline', data: picker.choice });
            const refresh = debounced(() => {
                // An answer for a half-typed address could arrive last, and hide the one for the whole of it.
                const isTyping = document.activeElement?.closest('.wc-block-components-address-form');
                if (isTyping || wp.data.select('wc/store/cart').isCustomerDataUpdating()) {
                    return refresh();
                }
                // WooCommerce shows a failure itself, and the order carries the choice anyway.
                checkout().disableCheckoutFor(() => send().catch(() => {}));
            });
            const picker = new Picker(root, BLOCK, (choice) => {
                attach(choice);
                refresh();
            });
            return picker;
        }

        function Step() {
            const [root, picker] = [useRef(), useRef()];
            const needs = wp.data.useSelect((select) => select('wc/store/cart').getCartData().extensions.supplyline, []);
            useEffect(() => {
                if (needs?.lines) {
                    picker.current ??= start(root.current);
                    picker.current.update(needs);
                    attach(picker.current.choice);
                }
            }, [needs]);
            return createElement('div', { ref: root, className: 'supplyline-picker supplyline-picker--block' });
        }

        registerCheckoutBlock({
            metadata: { name: 'supplyline/picker', parent: ['woocommerce/checkout-fields-block'] },
            component: Step,
            force: true,
        });
    }

    // A pay-for-order page inside the checkout block loads this script twice, once for each.
    const classic = document.querySelector('.supplyline-picker--classic:empty');
    if (classic) {
        joinClassicForm(classic);
    } else if (window.wc?.blocksCheckout) {
        joinCheckoutBlock(wc.blocksCheckout);
    }
})();
