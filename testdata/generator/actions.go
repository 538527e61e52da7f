package main

// attack winds up slowly, cuts in three frames as the left foot stamps
// forward, follows through and recovers. The blow lands at frame 11.
func attack() motion {
	windUp := ready.with(controls{
		hipsMove: {-0.03, -0.04, -0.06}, hipsTurn: {-4, -16, 0},
		chestTurn: {-8, -26, -8}, headTurn: {2, 32, 0},
		swordMove: {-0.29, 0.17, 0.03}, swordTurn: {-42, 0, 32},
		shieldMove: {0.1, -0.09, 0.25}, shieldTurn: {-6, 44, 0},
		leftMove: {0.14, 0.03, 0.04}, leftTurn: {-14, 12, 0},
		capeTurn: {6, 10, 0},
	})
	poised := windUp.plus(controls{
		hipsMove: {0, 0.012, 0.01}, chestTurn: {-3, -6, -2}, headTurn: {0, 5, 0},
		swordMove: {0, 0.03, -0.02}, swordTurn: {-18, 0, 0}, leftMove: {0, 0.06, 0.06},
	})
	cutting := poised.with(controls{
		hipsMove: {0, -0.03, 0.05}, hipsTurn: {4, 0, 0},
		chestTurn: {2, -4, -5}, headTurn: {-6, 6, 0},
		swordMove: {-0.22, 0.12, 0.25}, swordTurn: {22, 0, 32},
		leftMove: {0.15, 0.04, 0.22},
	})
	hit := ready.with(controls{
		hipsMove: {0.02, -0.085, 0.12}, hipsTurn: {9, 12, 0},
		chestTurn: {10, 22, 4}, headTurn: {-17, -26, 0}, helmetTurn: {-4, 0, 0},
		swordMove: {-0.12, -0.06, 0.33}, swordTurn: {76, -22, 32},
		shieldMove: {0.22, -0.15, 0.04}, shieldTurn: {-10, 62, 0},
		leftMove: {0.15, 0, 0.26}, rightTurn: {24, -14, 0},
		capeTurn: {22, -14, 0}, hemTurn: {-6, 0, 0},
	})
	through := hit.plus(controls{
		hipsMove: {0, -0.02, 0.015}, chestTurn: {4, 9, 2}, headTurn: {3, -5, 0}, helmetTurn: {11, 0, 0},
		swordMove: {0.1, -0.06, -0.01}, swordTurn: {10, 14, 0}, capeTurn: {14, 8, 0}, hemTurn: {32, 0, 0},
	})
	rising := ready.plus(controls{
		hipsMove: {0, -0.025, 0.04}, chestTurn: {5, 12, 0}, headTurn: {-2, -8, 0}, helmetTurn: {-2, 0, 0},
		swordMove: {0.05, 0.02, 0.11}, swordTurn: {28, 0, 4}, leftMove: {0, 0.05, 0.11}, capeTurn: {8, 0, 0},
	})
	return keyed("attack", []key{
		{0, ready}, {5, windUp}, {8, poised}, {9.7, cutting}, {11, hit}, {14, through}, {19, rising}, {24, ready},
	})
}

// death recoils, teeters on the heels and falls flat on the back. The feet
// bounce, and the helmet slides down over the eyes.
func death() motion {
	struck := ready.with(controls{
		hipsMove: {0, -0.02, -0.06}, hipsTurn: {-8, 0, 0}, chestTurn: {-14, 8, 0}, headTurn: {4, 0, 0},
		helmetTurn: {-9, 0, 0}, capeTurn: {20, 0, 0},
		swordMove: {-0.24, -0.04, 0.2}, swordTurn: {35, 0, 40}, shieldMove: {0.22, -0.05, 0.2},
	})
	teetering := struck.with(controls{
		hipsMove: {0, -0.015, -0.08}, hipsTurn: {-16, 0, 0}, chestTurn: {-4, -8, 4}, headTurn: {-12, 10, 8},
		helmetTurn: {}, capeTurn: {22, 0, 0},
		swordMove: {-0.32, 0.1, 0.08}, swordTurn: {5, 0, 50}, shieldMove: {0.32, 0.06, 0.08}, shieldTurn: {-15, 55, 0},
		leftMove: {0.15, 0.1, 0.14}, leftTurn: {-35, 12, 0}, rightTurn: {-28, -14, 0},
	})
	falling := teetering.with(controls{
		hipsMove: {0, -0.07, -0.13}, hipsTurn: {-52, 0, 0}, chestTurn: {4, 0, 0}, headTurn: {8, 4, 4},
		capeTurn: {0, 0, 0}, swordMove: {-0.26, 0.04, 0.24}, swordTurn: {30, 0, 60}, shieldMove: {0.24, 0, 0.24},
		leftMove: {0.16, 0.24, 0.2}, leftTurn: {-60, 12, 0}, rightMove: {-0.15, 0.1, 0.12}, rightTurn: {-50, -14, 0},
	})
	lying := pose{
		hipsMove: {0, -0.255, -0.15}, hipsTurn: {-85, 0, 0}, chestTurn: {2, 0, 0}, headTurn: {13, 0, 8},
		helmetTurn: {50, 0, 0}, capeTurn: {-13, 0, 0}, hemTurn: {-10, 0, 0},
		swordMove: {-0.3, -0.06, -0.16}, swordTurn: {-2, 0, 62},
		shieldMove: {0.3, -0.08, -0.16}, shieldTurn: {-10, 14, -30},
		leftMove: {0.22, 0.01, 0.3}, leftTurn: {-68, 32, 0}, rightMove: {-0.21, 0.01, 0.3}, rightTurn: {-72, -24, 0},
	}
	landed := lying.plus(controls{
		helmetTurn: {-50, 0, 0}, headTurn: {4, 0, -6}, swordMove: {0.03, 0, 0.3}, swordTurn: {25, 0, 0}, shieldMove: {-0.03, 0, 0.3},
		leftMove: {0, 0.3, -0.05}, rightMove: {0, 0.24, -0.02},
	})
	bounced := lying.plus(controls{
		hipsMove: {0, 0.07, -0.01}, hipsTurn: {-5, 0, 0}, headTurn: {10, 0, -4}, helmetTurn: {-32, 0, 0},
		swordMove: {-0.03, 0, 0.08}, shieldMove: {0.03, 0, 0.1},
		leftMove: {0, 0.42, -0.12}, leftTurn: {-25, 0, 0}, rightMove: {0, 0.46, -0.16}, rightTurn: {-30, 0, 0},
	})
	settling := lying.plus(controls{helmetTurn: {-8, 0, 0}, leftMove: {0, 0.06, 0}, rightMove: {0, 0.2, -0.01}})
	return keyed("death", []key{
		{0, ready}, {3, struck}, {10, teetering}, {15, falling}, {18, landed}, {22, bounced},
		{26, settling}, {29, lying.plus(controls{helmetTurn: {3, 0, 0}})}, {36, lying},
	})
}
