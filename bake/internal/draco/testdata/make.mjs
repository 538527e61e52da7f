// Makes the fixtures with Google's encoder, and records what Google's decoder reads from them.
//
//     npm install @gltf-transform/core draco3dgltf
//     node make.mjs ../../../../testdata/squire.glb
import fs from 'node:fs';
import path from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import draco from 'draco3dgltf';

const encoding = await draco.createEncoderModule(), decoding = await draco.createDecoderModule();

// A method of 0 is sequential and 1 is Edgebreaker. A lower speed takes cleverer predictions.
const settings = {
  sequential: { method: 0, speed: 5 },
  unquantized: { method: 1, speed: 5, plain: true, only: /POSITION|JOINTS_0/ },
  speed10: { method: 1, speed: 10 },
  speed7: { method: 1, speed: 7 },
  speed3: { method: 1, speed: 3 },
  speed0: { method: 1, speed: 0, bits: 16 },
};

function encode(primitive, { method, speed, bits = 11, plain, only = /./ }) {
  const encoder = new encoding.Encoder(), builder = new encoding.MeshBuilder(), mesh = new encoding.Mesh();
  const indices = primitive.getIndices()?.getArray() ?? Array(primitive.getAttribute('POSITION').getCount()).keys();
  const corners = Uint32Array.from(indices);
  builder.AddFacesToMesh(mesh, corners.length / 3, corners);
  for (const name of primitive.listSemantics().filter((name) => only.test(name))) {
    const a = primitive.getAttribute(name), array = a.getArray();
    const kind = encoding[{ POS: 'POSITION', NOR: 'NORMAL', TEX: 'TEX_COORD', COL: 'COLOR' }[name.slice(0, 3)] ?? 'GENERIC'];
    const type = array.constructor.name.replace(/32Array|Array/, '').replace('Uint', 'UInt');
    builder[`Add${type}Attribute`](mesh, kind, a.getCount(), a.getElementSize(), array);
    if (!plain) encoder.SetAttributeQuantization(kind, bits);
  }
  encoder.SetEncodingMethod(method);
  encoder.SetSpeedOptions(speed, speed);
  const out = new encoding.DracoInt8Array();
  return Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, out) }, (_, i) => out.GetValue(i));
}

// A sum in which the order counts.
function checksum(list) {
  let sum = 0;
  for (let i = 0; i < list.size(); i++) sum += list.GetValue(i) * (i % 251 + 1);
  return sum;
}

function summarize(data) {
  const decoder = new decoding.Decoder(), mesh = new decoding.Mesh(), face = new decoding.DracoInt32Array();
  if (!decoder.DecodeArrayToMesh(data, data.length, mesh).ok()) return undefined;
  const corner = (i) => (decoder.GetFaceFromMesh(mesh, Math.floor(i / 3), face), face.GetValue(i % 3));
  const summary = { points: mesh.num_points(), indices: checksum({ size: () => 3 * mesh.num_faces(), GetValue: corner }), attributes: {} };
  for (let i = 0; i < mesh.num_attributes(); i++) {
    const attribute = decoder.GetAttribute(mesh, i), values = new decoding.DracoFloat32Array();
    decoder.GetAttributeFloatForAllPoints(mesh, attribute, values);
    summary.attributes[attribute.unique_id()] = checksum(values);
  }
  return summary;
}

for (const file of process.argv.slice(2)) {
  const primitives = (await new NodeIO().read(file)).getRoot().listMeshes().flatMap((mesh) => mesh.listPrimitives());
  const largest = primitives.reduce((a, b) => (b.getAttribute('POSITION').getCount() > a.getAttribute('POSITION').getCount() ? b : a));
  for (const [name, setting] of Object.entries(settings)) {
    fs.writeFileSync(`${path.parse(file).name}_${name}.drc`, encode(largest, setting));
  }
}
const names = fs.readdirSync('.').filter((name) => name.endsWith('.drc')).sort();
const summaries = Object.fromEntries(names.map((name) => [name, summarize(new Int8Array(fs.readFileSync(name)))]));
fs.writeFileSync('want.json', JSON.stringify(summaries, null, 1) + '\n');
