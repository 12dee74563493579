declare namespace wasm_bindgen {
    /* tslint:disable */
    /* eslint-disable */

    /**
     * A pane in the reader's hands. A method that fails throws the error's text, and changes nothing.
     */
    export class LivePane {
        free(): void;
        [Symbol.dispose](): void;
        /**
         * What the picture shows, in words.
         */
        description(): string;
        /**
         * Sets `yaw`, `width` or `height`, and shows the first cracks.
         */
        drag(name: string, value: string): void;
        /**
         * The picture, as `commands.rs` has it. Unless `is_whole`, it may be just what has moved since
         * the last.
         */
        draw(is_whole: boolean): Float32Array;
        /**
         * Makes the end that `status` gives the true one.
         */
        findEnd(): void;
        /**
         * A whole pane, which will break in another way.
         */
        newPane(): void;
        /**
         * `keys` is the scene's settings as JSON, and `assets` has the pictures that they name.
         */
        constructor(keys: string, assets: PageAssets);
        /**
         * Plays so many seconds, at the scene's own speed.
         */
        play(seconds: number): void;
        /**
         * Fits the camera to the pane, once a drag has ended.
         */
        reframe(): void;
        /**
         * The size is in CSS pixels, and `density` is the screen's pixels to each.
         */
        resize(width: number, height: number, density: number): void;
        /**
         * A scene file of what the reader has done.
         */
        scene(): string;
        /**
         * Goes to the end, which may first have to be found.
         */
        seekEnd(): void;
        /**
         * Goes to a time on the scene's clock.
         */
        seek(seconds: number): void;
        /**
         * Changes the glass, and starts again with the same hits.
         */
        setVariant(name: string): void;
        /**
         * Makes the games' one hit again, with another strength.
         */
        shootAgain(strength: string): void;
        /**
         * Shows or hides the bonds.
         */
        showBonds(is_shown: boolean): void;
        /**
         * Returns the x and y of a pixel of the canvas where there is glass to strike.
         */
        sight(): Float64Array;
        /**
         * Returns the state as `inspect --json` prints it.
         */
        state(): string;
        /**
         * What the controls show, as JSON.
         */
        status(): string;
        /**
         * Strikes the glass at a pixel of the canvas or within `reach` of it, and says whether there
         * was any.
         */
        strike(x: number, y: number, reach: number, strength: string): boolean;
        /**
         * Tells a transparent page whether the article behind it is light.
         */
        suitHost(is_light: boolean): void;
        /**
         * The words that the last picture's commands count through.
         */
        texts(): string[];
    }

    /**
     * The files that a scene names.
     */
    export class PageAssets {
        free(): void;
        [Symbol.dispose](): void;
        /**
         * Takes one convex part of the words on the glass, as the x and y of each corner.
         */
        addLetterPart(corners: Float64Array | number[]): void;
        /**
         * Takes the straight RGBA of the picture that the scene's `key` names.
         */
        add(key: string, width: number, height: number, rgba: Uint8Array | number[]): void;
        /**
         * Starts with no pictures.
         */
        constructor();
    }

}
declare type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

declare interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_livepane_free: (a: number, b: number) => void;
    readonly __wbg_pageassets_free: (a: number, b: number) => void;
    readonly livepane_description: (a: number) => [number, number];
    readonly livepane_drag: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly livepane_draw: (a: number, b: number) => [number, number];
    readonly livepane_findEnd: (a: number) => void;
    readonly livepane_new: (a: number, b: number, c: number) => [number, number, number];
    readonly livepane_newPane: (a: number) => [number, number];
    readonly livepane_play: (a: number, b: number) => void;
    readonly livepane_reframe: (a: number) => [number, number];
    readonly livepane_resize: (a: number, b: number, c: number, d: number) => [number, number];
    readonly livepane_scene: (a: number) => [number, number, number, number];
    readonly livepane_seek: (a: number, b: number) => void;
    readonly livepane_seekEnd: (a: number) => void;
    readonly livepane_setVariant: (a: number, b: number, c: number) => [number, number];
    readonly livepane_shootAgain: (a: number, b: number, c: number) => [number, number];
    readonly livepane_showBonds: (a: number, b: number) => [number, number];
    readonly livepane_sight: (a: number) => [number, number];
    readonly livepane_state: (a: number) => [number, number];
    readonly livepane_status: (a: number) => [number, number];
    readonly livepane_strike: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly livepane_suitHost: (a: number, b: number) => [number, number];
    readonly livepane_texts: (a: number) => [number, number];
    readonly pageassets_add: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly pageassets_addLetterPart: (a: number, b: number, c: number) => void;
    readonly pageassets_new: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

declare type SyncInitInput = BufferSource | WebAssembly.Module;

declare namespace wasm_bindgen {
    /**
     * Instantiates the given `module`, which can either be bytes or
     * a precompiled `WebAssembly.Module`.
     *
     * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
     *
     * @returns {InitOutput}
     */
    export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;
}

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
declare function wasm_bindgen (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
