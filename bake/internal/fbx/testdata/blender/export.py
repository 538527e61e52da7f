"""Exports one small rig under several axes and units, with Blender's own poses of it.

    blender --background --factory-startup --python export.py
"""

import json
import os

import bpy
from io_scene_fbx import export_fbx_bin

HERE = os.path.dirname(os.path.abspath(__file__))
FPS, FIRST, LAST = 24, 3, 9

# The file's name, the metres in one Blender unit, and the exporter's options.
EXPORTS = [
    ("y_up_cm", 1, dict(axis_up="Y", axis_forward="-Z")),
    ("z_up_m", 1, dict(axis_up="Z", axis_forward="Y", apply_scale_options="FBX_SCALE_ALL")),
    ("x_down_inch", 0.0254, dict(axis_up="-X", axis_forward="Z", apply_scale_options="FBX_SCALE_UNITS")),
    ("y_down_mm", 0.001, dict(axis_up="-Y", axis_forward="X", apply_scale_options="FBX_SCALE_CUSTOM")),
    ("animation_only", 1, dict(object_types={"ARMATURE"})),
]

scene = bpy.context.scene


def add(name, data):
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    return obj


def key(owner, path, first, last):
    for frame, value in ((FIRST, first), (LAST, last)):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def make_rig():
    rig = add("Rig", bpy.data.armatures.new("Rig"))
    rig.location, rig.rotation_euler = (0.3, -0.2, 0.1), (0, 0, 0.4)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    hips, arm = (rig.data.edit_bones.new("mixamorig:" + name) for name in ("Hips", "Arm"))
    hips.tail = arm.head = (0, 0, 1)
    arm.tail, arm.roll, arm.parent = (0.2, 0, 2), 0.5, hips
    bpy.ops.object.mode_set(mode="OBJECT")
    hips, arm = rig.pose.bones
    hips.rotation_mode = arm.rotation_mode = "XYZ"
    key(hips, "location", (0, 0, 0), (0.2, 0.4, -0.1))
    key(hips, "rotation_euler", (0, 0, 0), (0.3, 0.8, 0))
    key(arm, "rotation_euler", (0.1, 0, 0), (-0.9, 0.2, 0.5))
    key(arm, "scale", (1, 1, 1), (1.5, 1.5, 1.5))
    return rig


def make_material(name, color, image=None):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = color
    if image:
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = image
        material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return material


def make_body(rig):
    """A prism with concave ends, skinned, with a shape key and two materials."""
    outline = [(0, 0), (1, 0), (1, 0.4), (0.4, 0.4), (0.4, 2), (0, 2)]
    n = len(outline)
    points = [(x, y, z) for y in (-0.2, 0.2) for x, z in outline]
    faces = [range(n), range(2 * n - 1, n - 1, -1)]
    faces += [(i, i + n, (i + 1) % n + n, (i + 1) % n) for i in range(n)]
    mesh = bpy.data.meshes.new("Body")
    mesh.from_pydata(points, [], [list(face) for face in faces])
    for loop, corner in zip(mesh.loops, mesh.uv_layers.new().data):
        x, _, z = points[loop.vertex_index]
        corner.uv = (x, z / 2)

    image = bpy.data.images.new("cloth.png", 2, 2)
    image.pixels = [1, 0, 0, 1] * 2 + [0, 0, 1, 1] * 2
    image.pack()
    mesh.materials.append(make_material("Cloth", (0.5, 0.5, 0.5, 1), image))
    mesh.materials.append(make_material("Trim", (0.6, 0.3, 0.1, 1)))
    mesh.polygons[0].material_index = 1

    body = add("Body", mesh)
    body.parent = rig
    body.modifiers.new("Skin", "ARMATURE").object = rig
    hips, arm = (body.vertex_groups.new(name=bone.name) for bone in rig.data.bones)
    for i, (_, _, z) in enumerate(points):
        if i != 1:  # which is left without weights
            hips.add([i], 0.9 - 0.4 * z, "REPLACE")
            arm.add([i], 0.4 * z, "REPLACE")
    body.shape_key_add(name="Basis")
    bulge = body.shape_key_add(name="Bulge")
    bulge.data[3].co.x += 0.3
    key(bulge, "value", 0.1, 0.9)


def make_props(rig):
    """Two instances of one mesh: one on a bone, the other mirrored and moving."""
    mesh = bpy.data.meshes.new("Prop")
    mesh.from_pydata([(0, 0, 0), (0.3, 0, 0), (0, 0.2, 0), (0, 0, 0.5)], [], [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
    held, loose = add("Held", mesh), add("Loose", mesh)
    held.parent, held.parent_type, held.parent_bone = rig, "BONE", "mixamorig:Arm"
    loose.scale, loose.rotation_mode = (-1, 2, 1), "ZXY"
    key(loose, "location", (-1, 0, 0), (-1, 1, 0.5))
    key(loose, "rotation_euler", (0, 0, 0), (0.5, 1, -0.7))


def sample(frame):
    """The vertices in Blender's units, turned so that +Y is up."""
    scene.frame_set(frame)
    points = []
    for obj in scene.objects:
        if obj.type == "MESH":
            obj = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
            for vertex in obj.data.vertices:
                x, y, z = obj.matrix_world @ vertex.co
                points.append([round(value, 6) for value in (x, z, -y)])
    axes = list(zip(*points))
    return dict(time=(frame - FIRST) / FPS, min=list(map(min, axes)), max=list(map(max, axes)), points=points)


def main():
    for obj in list(bpy.data.objects):
        bpy.data.objects.remove(obj)
    scene.render.fps, scene.frame_start, scene.frame_end = FPS, FIRST, LAST
    rig = make_rig()
    make_body(rig)
    make_props(rig)

    clip = dict(name="Scene", duration=(LAST - FIRST) / FPS, samples=[sample(frame) for frame in (LAST, 5, FIRST)])
    triangles = sum(len(p.vertices) - 2 for obj in scene.objects if obj.type == "MESH" for p in obj.data.polygons)
    with open(os.path.join(HERE, "poses.json"), "w") as out:
        print(json.dumps(dict(triangles=triangles, clips=[clip])), file=out)

    # The exporter would store the path of this folder.
    export_fbx_bin._gen_vid_path = lambda image, _: ("C:\\Art\\" + image.name, image.name)
    for name, metres, options in EXPORTS:
        scene.unit_settings.scale_length = metres
        bpy.ops.export_scene.fbx(
            filepath=os.path.join(HERE, name + ".fbx"), path_mode="COPY", embed_textures=True, add_leaf_bones=False,
            use_mesh_modifiers=False, use_tspace=False, bake_anim_use_all_actions=False,
            bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0, **options)


main()
