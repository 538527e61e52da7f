package session

import (
	"cmp"
	"reflect"
	"regexp"
	"strings"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// controls says where the window has each key of a recipe.
var controls = map[string]string{
	"output": "Settings › File", "exr": "Settings › EXR folder", "profile": "Settings › Profile",
	"max_size": "Settings › Max size", "max_pages": "Settings › Max pages", "rate": "Settings › Rate",
	"mode": "Settings › Mode", "precision": "Settings › Precision", "normals": "Settings › Normals",
	"trim": "Settings › Trim", "animations": "Settings › Animations", "lods": "Settings › LODs",
	"scale": "Settings › Scale", "height": "Settings › Height", "yaw_degrees": "Settings › Yaw",
	"as_is": "Corrections › As it is", "scale_as": "Settings › Scale as", "default_clip": "Settings › Default clip",
	"springs": "Body › Spring", "root": "Settings › Also read",
	"clips": "Actions › Export", "actions": "Actions › Name", "joint_map": "the Joint map tab",
	"sockets": "Sockets › Add", "show_parts": "Parts › shown", "hide_parts": "Parts › hidden", "drop_parts": "Parts › dropped",
	"textures": "Materials › Base color", "max_texture_size": "Materials › Texture size", "shading": "Materials › Shading",
	"team_materials": "Materials › Team color", "no_materials": "Materials › Leave them out",
}

// flagPattern finds a flag of vatbake, with its value if that is a choice, a number or a pair.
var flagPattern = regexp.MustCompile(
	`(^| )--([a-z-]+)( (?:(?:auto|bone|vertex|half|float|packed|none|mobile|desktop-\w+|-?\d+(?:\.\d+)?)\b|["'][^"'=]*=[^"']*["']|[^ ;=]*=[^ ;]*))?`)

// nameControls rewrites the baker's remedies, which name vatbake's flags, for the window.
func nameControls(message string) string {
	return flagPattern.ReplaceAllStringFunc(message, func(text string) string {
		found := flagPattern.FindStringSubmatch(text)
		f := lists.Find(setting.Fields(reflect.TypeFor[recipe.Model]()), func(f setting.Field) bool { return f.Flag == found[2] })
		if f == nil {
			return text
		}
		control := cmp.Or(controls[f.Key], "the recipe's key "+f.Key)
		if value := strings.TrimSpace(found[3]); value != "" && f.Key != "actions" {
			control += " (" + value + ")"
		}
		return found[1] + control
	})
}
