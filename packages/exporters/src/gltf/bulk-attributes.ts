import {
  type Accessor,
  BufferUtils,
  Extension,
  type GLTF,
  PropertyType,
  WriterContext,
} from '@gltf-transform/core';

const NAME = 'levelport_bulk_attributes';

/**
 * Writes each vertex attribute as the bytes that it already is, where the library would copy it number
 * by number. Its elements must be a multiple of four bytes long. The file shows no trace of this hook.
 */
export class BulkAttributes extends Extension {
  static override readonly EXTENSION_NAME = NAME;
  override readonly extensionName = NAME;
  override readonly prewriteTypes = [PropertyType.ACCESSOR];
  readonly accessors: Accessor[] = [];
  readonly #written = new Map<Uint8Array, GLTF.IAccessor>();

  override read(): this {
    return this;
  }

  override prewrite(context: WriterContext): this {
    const definitions = context.jsonDoc.json.accessors!;
    for (const accessor of this.accessors) {
      const definition = context.createAccessorDef(accessor);
      context.accessorIndexMap.set(accessor, definitions.push(definition) - 1);
      this.#written.set(BufferUtils.toView(accessor.getArray()!), definition);
    }
    context.otherBufferViews.set(this.accessors[0]!.getBuffer()!, [...this.#written.keys()]);
    return this;
  }

  override write({ jsonDoc: { json }, otherBufferViewsIndexMap }: WriterContext): this {
    for (const [bytes, definition] of this.#written) {
      definition.bufferView = otherBufferViewsIndexMap.get(bytes)!;
      json.bufferViews![definition.bufferView]!.target =
        WriterContext.BufferViewTarget.ARRAY_BUFFER;
    }
    json.extensionsUsed = json.extensionsUsed!.filter((name) => name !== NAME);
    return this;
  }
}
