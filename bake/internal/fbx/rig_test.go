package fbx

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func product(list ...mgl64.Mat4) mgl64.Mat4 {
	m := mgl64.Ident4()
	for _, factor := range list {
		m = m.Mul4(factor)
	}
	return m
}

// turn applies rotations about the axes that order names, first to last.
func turn(order string, x, y, z float64) mgl64.Mat4 {
	about := map[rune]mgl64.Mat4{
		'X': mgl64.HomogRotate3DX(mgl64.DegToRad(x)),
		'Y': mgl64.HomogRotate3DY(mgl64.DegToRad(y)),
		'Z': mgl64.HomogRotate3DZ(mgl64.DegToRad(z)),
	}
	m := mgl64.Ident4()
	for _, axis := range order {
		m = about[axis].Mul4(m)
	}
	return m
}

var (
	shift, stretch = mgl64.Translate3D, mgl64.Scale3D
	orderNames     = []string{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"}
)

func TestLocalTransformFollowsTheDocumentedChain(t *testing.T) {
	for i, order := range orderNames {
		s := mustImport(t, fileOf(model(1, "A", fmt.Sprint("RotationOrder=", i),
			"Lcl Translation=1,2,3", "Lcl Rotation=10,20,30", "Lcl Scaling=2,-3,4", "PreRotation=40,50,60", "PostRotation=70,80,15",
			"RotationOffset=4,5,6", "RotationPivot=7,8,9", "ScalingOffset=3,1,2", "ScalingPivot=6,4,5"), ""))
		wantMatrix(t, order, s.Rest.World[0], product(
			shift(1, 2, 3), shift(4, 5, 6), shift(7, 8, 9),
			turn("XYZ", 40, 50, 60), turn(order, 10, 20, 30), turn("XYZ", 70, 80, 15).Inv(), shift(-7, -8, -9),
			shift(3, 1, 2), shift(6, 4, 5), stretch(2, -3, 4), shift(-6, -4, -5)))
	}
}

func TestInactiveRotationSpaceIsIgnored(t *testing.T) {
	for _, off := range []string{"RotationActive=0", "RotationSpaceForLimitOnly=1"} {
		s := mustImport(t, fileOf(model(1, "A", off, "RotationOrder=5", "Lcl Rotation=10,20,30", "PreRotation=40,0,0", "PostRotation=0,9,0"), ""))
		wantMatrix(t, off, s.Rest.World[0], turn("XYZ", 10, 20, 30))
	}
}

func TestInheritTypesPlaceTheParentsScale(t *testing.T) {
	parentTurn, parentScale := turn("XYZ", 0, 30, 0), stretch(2, 3, 4)
	childTurn, childScale := turn("XYZ", 10, 0, 50), stretch(1, 5, 2)
	for i, linear := range []mgl64.Mat4{
		product(childTurn, parentScale, childScale),
		product(parentScale, childTurn, childScale),
		product(childTurn, childScale),
	} {
		// The child comes first in the file.
		s := mustImport(t, fileOf(
			model(2, "Child", fmt.Sprint("InheritType=", i), "Lcl Translation=1,1,1", "Lcl Rotation=10,0,50", "Lcl Scaling=1,5,2")+
				model(1, "Parent", "Lcl Rotation=0,30,0", "Lcl Scaling=2,3,4"), `C: "OO",2,1`))
		wantMatrix(t, fmt.Sprint("type ", i), s.Rest.World[1], product(parentTurn, shift(2, 3, 4), linear))
	}
}

func TestGeometricTransformMovesTheMeshButNotChildren(t *testing.T) {
	data := bytes.Replace(meshFile(twoQuads, model(3, "Child"), `C: "OO",3,1`), []byte(model(1, "Thing")),
		[]byte(model(1, "Thing", "GeometricTranslation=1,2,3", "GeometricRotation=10,20,30", "GeometricScaling=2,1,3")), 1)
	s := mustImport(t, data)
	wantMatrix(t, "the offset", s.Parts[0].Offset, product(shift(1, 2, 3), turn("XYZ", 10, 20, 30), stretch(2, 1, 3)))
	wantMatrix(t, "the child", s.Rest.World[1], mgl64.Ident4())
}

func TestAnglesInvertEveryRotationOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		order := random.IntN(len(orderNames))
		// Multiples of 30 degrees often lock the gimbal.
		pick := func() float64 { return float64(30 * random.IntN(12)) }
		want := turn(orderNames[order], pick(), pick(), pick())
		a := rotationOrder(order).angles(mgl64.Mat4ToQuat(want))
		wantMatrix(t, orderNames[order], turn(orderNames[order], a[0], a[1], a[2]), want)
	}
}
