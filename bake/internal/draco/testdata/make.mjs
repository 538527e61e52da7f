// Makes the fixtures with Google's encoder, and records what Google's decoder reads from them.
//
//     npm install @gltf-transform/core draco3dgltf
//     node make.mjs ../../../../testdata/{squire,hat}.glb
import fs from 'node:fs';
import path from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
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

// A torus has a handle, and enough triangles for the encoder to sort its moves by valence.
const rings = 32, sides = 20, places = [], quads = [], document = new Document();
for (let i = 0; i < rings * sides; i++) {
  const ring = Math.floor(i / sides), side = i % sides, u = (2 * Math.PI * ring) / rings, v = (2 * Math.PI * side) / sides;
  const at = (r, s) => ((ring + r) % rings) * sides + ((side + s) % sides);
  places.push((2 + Math.cos(v)) * Math.cos(u), Math.sin(v), (2 + Math.cos(v)) * Math.sin(u));
  if (i % 97 > 0) quads.push(at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0)); // with a few holes
}
const torus = document.createPrimitive().setIndices(document.createAccessor().setArray(Uint32Array.from(quads)));
torus.setAttribute('POSITION', document.createAccessor().setType('VEC3').setArray(Float32Array.from(places)));
fs.writeFileSync('torus.drc', encode(torus, settings.speed0));

// One triangle, with what that encoder never writes.
fs.writeFileSync('triangle.drc', Uint8Array.of(
  ...Buffer.from('DRACO'), 2, 2, 1, 0, 0, 0x80,
  1, 7, 1, 1, 65, 1, 66, 0, 0, 1, 1, 67, 0, 0, // metadata, of an attribute and of the file
  1, 3, 0, 0, 4, 11, 1, 64, 1, 0, 172, 0, // the indices 2, 0 and 1, compressed
  1, 3, 0, 9, 3, 0, 7, 4, 2, 4, 0, 1, 4, 2, 4, 1, 2, 0, 1, 0, // attributes 7, 1 and 2
  ...new Uint8Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer), // positions
  0xfe, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, // joints, neither predicted nor compressed
  255, 0, 0, 0, 255, 0, 0, 0, 51, 204, 0, 0, // weights
));

const names = fs.readdirSync('.').filter((name) => name.endsWith('.drc')).sort();
const summaries = Object.fromEntries(names.map((name) => [name, summarize(new Int8Array(fs.readFileSync(name)))]));
fs.writeFileSync('want.json', JSON.stringify(summaries, null, 1) + '\n');
