/** An apgcode and its name on each line, by population. */
export const STILL_LIFE_NAMES = `
xs4_33 block
xs4_252 tub
xs5_253 boat
xs6_39c aircraft carrier
xs6_25a4 barge
xs6_696 beehive
xs6_356 ship
xs6_bd snake
xs7_178c eater 1
xs7_2596 loaf
xs7_25ac long boat
xs7_3lo long snake
xs8_rr bi-block
xs8_312ko canoe
xs8_32qk hook with tail
xs8_25ak8 long barge
xs8_35ac long ship
xs8_69ic mango
xs8_6996 pond
xs8_3pm shillelagh
xs8_178k8 tub with tail
xs8_31248c very long snake
xs9_253033 block on boat
xs9_178kc cis-boat with tail
xs9_4aar hat
xs9_31ego integral sign
xs9_g0g853z11 long canoe
xs9_178426 long hook with tail
xs9_312453 long shillelagh
xs9_31248go long^3 snake
xs9_178ko trans-boat with tail
xs9_25a84c tub with long tail
xs9_25ako very long boat
xs10_178kk8 beehive with tail
xs10_660696 block on beehive
xs10_330356 block on ship
xs10_32qr block on table
xs10_3215ac boat with long tail
xs10_g8o652z01 boat-tie
xs10_0drz32 broken snake
xs10_0cp3z32 carrier siamese carrier
xs10_178ka4 cis-barge with tail
xs10_2530352 cis-bi-boat
xs10_358gkc cis-shillelagh
xs10_1784ko claw with tail
xs10_31eg8o hooked integral
xs10_4al96 loaf siamese barge
xs10_3542ac long integral
xs10_wg853z65 long^4 snake
xs10_69ar loop
xs10_drz32 snake siamese snake
xs10_ggka52z1 trans-barge with tail
xs10_25606a4 trans-bi-boat
xs10_25a8426 tub with long long tail
xs10_g0s252z11 tub with nine
xs10_g8ka52z01 very long barge
xs10_xg853z321 very long canoe
xs10_1784213 very long hook with tail
xs10_0j96z32 very long shillelagh
xs10_35ako very long ship
xs11_321eg8o amphisbaena
xs11_2596066 block on loaf
xs11_08o652z32 boat on aircraft
xs11_2560696 boat on beehive
xs11_178b52 boat with hooked tail
xs11_g8o652z11 boat-ship-tie
xs11_178c4go carrier siamese eater head
xs11_354c826 carrier siamese eater tail
xs11_31461ac carrier with feather
xs11_2530f9 cis-boat on table
xs11_g0s256z11 cis-boat with nine
xs11_178kic cis-loaf with tail
xs11_178ka6 cis-long boat with tail
xs11_32132ac eater tail siamese snake
xs11_31e853 eater with cape
xs11_178jd eleven loop
xs11_g0s453z11 elevener
xs11_3215a8o fuse with tail and long tail
xs11_2ege13 hungry hat
xs11_31eg84c integral with long hook
xs11_0g0s252z121 integral with two tubs
xs11_69lic loaf siamese loaf
xs11_17842ac long claw with tail
xs11_25a84ko long prodigal
xs11_g8ka52z11 long^3 boat
xs11_69jzx56 long^3 shillelagh
xs11_0drz65 python siamese snake
xs11_3586246 snake with feather
xs11_2560ui trans-boat on table
xs11_g0s253z11 trans-boat with nine
xs11_ggm952z1 trans-loaf with tail
xs11_ggka53z1 trans-long boat with tail
xs12_0gjl8z56 asymmetric amphisbaena
xs12_o4q552z01 beehive at beehive
xs12_6960ui beehive on table
xs12_2egm96 beehive with hooked tail
xs12_0ggm96z32 beehive with nine
xs12_6960696 bi-beehive
xs12_330f96 block on cap
xs12_178br block on cover
xs12_6606996 block on pond
xs12_g88b52z23 boat amphisbaena
xs12_3lozx352 boat on long snake
xs12_0g8o652z23 boat tie eater head
xs12_256o8a6 boat tie eater tail
xs12_0g8o652z121 boat tie long boat
xs12_5b8ozx123 broken elevener
xs12_641j4czx11 carrier bridge carrier
xs12_3pczw1246 carrier siamese canoe
xs12_3pcz643 carrier siamese shillelagh
xs12_25a8og4c carrier siamese tub with tail
xs12_3pczw1ac carrier siamese very long snake
xs12_4ai3s4zx1 cis fuse with two tails
xs12_32qj4c cis-aircraft on table
xs12_0gila4z32 cis-barge with nine
xs12_3hu066 cis-block on long bookend
xs12_4s0c93z11 cis-carrier down on table
xs12_g4q453z11 claw at claw
xs12_358m93 claw siamese tub with cape
xs12_0ggm93z32 claw with nine
xs12_651i4ozx11 double claw
xs12_31230f9 down snake on table
xs12_08ka23zcc eater 5
xs12_32qczx113 eater head siamese eater head
xs12_178c453 eater head siamese eater tail
xs12_0cq23z65 eater head siamese long snake
xs12_32akg84c fuse with tail and very long tail
xs12_g8jdz56 fuse with two long tails
xs12_358m96 honey barge
xs12_4alla4 honeycomb
xs12_ghn84cz1 hook with two tails
xs12_4ap3z65 inflected long snake
xs12_31eg853 integral with cis-hook
xs12_2ege123 integral with hook and tail
xs12_0gbaa4z121 integral with tub and tail
xs12_3542ako long integral with boat
xs12_0ol3zca1 long snake siamese long snake
xs12_17842ak8 long tub claw with tail
xs12_0g8ka52z121 long^3 barge
xs12_0j96z346 long^3 integral
xs12_g8ka53z11 long^3 ship
xs12_642tic R-bee with feather
xs12_3123cko ship tie snake
xs12_g8o653z11 ship-tie
xs12_ck3123z11 snake bridge snake
xs12_g853zdb snake siamese very long snake
xs12_2egm93 snorkel loop
xs12_raar table on table
xs12_358mic teardrop with cape
xs12_354qic teardrop with claw
xs12_0ggka52z32 trans-barge with nine
xs12_330fho trans-block on long bookend
xs12_g88a53z23 trans-boat amphisbaena
xs12_0g0s252z321 trans-boat line tub
xs12_31460ui trans-carrier down on table
xs12_8o6413z32 trans-carrier tie snake
xs12_69iczx113 trans-mango with tail
xs12_rrz66 tri-block
xs12_25iczw1252 tub bend line tub
xs12_ci52zw1246 tub with long cis-tail
xs12_25a8og8o tub with tail siamese snake
xs12_252sga6 tub with tail with cape
xs12_178k871 tub with two down cis-tails
xs12_0g8k871z23 tub with two down trans-tails
xs12_31egma twelve loop
xs12_4ai3zx1246 very long cis-hook with tail
xs12_178421e8 very long melusine
xs12_25a842ac very long prodigal
xs13_g88m96z121 beehive at loaf
xs13_g8ge96z121 beehive bridge bun
xs13_djozx352 boat tie shillelagh head
xs13_31egma4 boat with hooked nine
xs13_354mp3 bookend siamese shillelagh
xs13_4aarzx123 broken moose antlers
xs13_2530fho cis-boat down on long bookend
xs13_2530f96 cis-boat on cap
xs13_3hu06a4 cis-boat up on long bookend
xs13_4a960ui cis-loaf on table
xs13_08ka96z321 claw at loaf
xs13_32qb96 crinkly heptomino with hooked tail
xs13_255q8a6 eater bridge beehive
xs13_17871ac hat with cape
xs13_354djo house siamese shillelagh
xs13_31ege13 krake
xs13_0g8o653z121 long boat tie ship
xs13_2ege1e8 sesquihat
xs13_321fgkc tapeworm
xs13_2560uic trans-boat on cap
xs13_25960ui trans-loaf on table
xs13_0ggm952z32 trans-loaf with nine
xs13_69e0mq trans-snake on bun
xs14_6960uic beehive on cap
xs14_31egm96 beehive with hooked nine
xs14_4a9m88gzx121 bi-loaf 2
xs14_g88b96z123 big S
xs14_j1u066z11 block on dock
xs14_39e0e93 bookends
xs14_j1u413z11 carrier siamese dock
xs14_3hu0696 cis-beehive on long bookend
xs14_39e0e96 cis-bookend and bun
xs14_6970796 cis-mirrored bun
xs14_6is079c cis-rotated bookend
xs14_6970sic cis-rotated R-bee
xs14_354cgs26 eater bridge eater
xs14_69bo8a6 fourteener
xs14_g88m952z121 half-bakery
xs14_08u1e8z321 hat join hook
xs14_31ego8a6 integral siamese eater
xs14_69la4ozx11 loaf back tie loaf
xs14_i5q453z11 long claw at long claw
xs14_0g8ka53z321 long^4 ship
xs14_g88m552z121 ortho-bun on loaf
xs14_69bqic paperclip
xs14_o4s079cz01 para-bookend and bun
xs14_69960ui pond on table
xs14_g4s079cz11 shift-mirrored bookend
xs14_0g8o653z321 ship tie long ship
xs14_1no3tg sidewalk
xs14_o4s0796z01 skew R-bees
xs14_g8id96z121 teardrop with beehive
xs14_g2u0696z11 trans-beehive and long bookend
xs14_39e0eic trans-bookend and bun
xs14_g8o69a4z121 trans-bun bridge loaf
xs14_39e0eio trans-mirrored bookend
xs14_69e0eic trans-mirrored bun
xs14_g8o0e96z121 trans-rotated bun
xs14_g88q552z121 wing on beehive
xs15_3lkia4z32 13 loop
xs15_4a9raic 15-bent-paperclip
xs15_3lkm96z01 beehat
xs15_0gilicz346 big S with tub
xs15_08o6996z321 bookend on pond
xs15_g8o6996z121 bun on pond
xs15_o4s3pmz01 bun on shillelagh
xs15_j1u06a4z11 cis-boat on dock
xs15_259e0e93 cis-bookend and wing
xs15_259e0e96 cis-bun and wing
xs15_09v0ccz321 hook join table and block
xs15_354cgc453 moose antlers
xs15_69aczw6513 para-bookend and wing
xs15_25960uic para-loaf and cap
xs15_25960uh3 para-loaf and long bookend
xs15_3lk453z121 trans-boat on dock
xs15_259e0eio trans-bookend and wing
xs15_259e0eic trans-bun and wing
xs16_j1u0696z11 beehive on dock
xs16_69f0f96 bi-cap
xs16_g88m996z1221 bi-pond
xs16_0ggs2qrz32 block on cover siamese eater
xs16_0ggydgj3zop1yd11 blockade
xs16_69is0si6 cis-bookend and dove
xs16_697079ic cis-bun and dove
xs16_3hu0uh3 cis-mirrored long bookend
xs16_259e0e952 cis-mirrored wing
xs16_j1u06acz11 cis-ship on dock
xs16_ooy033zy1ooy033 four skewed blocks
xs16_wg8ka53z6521 long^5 ship
xs16_39e0ehr meta-bookend and house
xs16_259aczx6513 para-bookend and dove
xs16_m2s079cz11 para-bookend and house
xs16_0ggca96z3443 pond bridge wing
xs16_69960uic pond on cap
xs16_699606996 pond on pond
xs16_69egmiczx1 scorpion
xs16_69bob96 symmetric scorpion
xs16_j1u0uiz11 table and dock
xs16_0ca952z2553 trans-bun and dove
xs16_3lk453z321 trans-ship on dock
xs17_624871z25a8o eater 5
xs17_xg8ka52zca521 long^6 boat
xs17_3lk453z1243 ortho-loaf and dock
xs17_2ege1t6zx11 paperclip with tail
xs17_3lk453z3421 para-loaf and dock
xs17_2ege1ege2 twinhat
xs18_0mmge96z1221 block on bun tie bun
xs18_j1u0uicz11 cap and dock
xs18_69is0si96 cis-mirrored dove
xs18_rhe0ehr dead spark coil
xs18_2egm9a4zx346 loaf tie eater with tail
xs18_xg8ka53zca521 long^6 ship
xs18_j1u0uh3z11 meta-dock and long bookend
xs18_3lk453z3443 pond on dock
xs18_m2s0si96z11 R-mango and house
xs18_c4o0ehrz321 rotated house
xs19_32qb079czw23 BTS
xs19_4aar0rbzx121 eater 2
xs19_69b88gz69d11 longhorn
xs19_69icw8ozxdd11 mango with block on dock
xs20_35ak8gzy0125ako long^7 ship
xs20_3lkkl3z32w23 mirrored dock
xs20_g8861688gz01168611 small lake
xs20_178kai3z311w32 spiral
xs21_y1g8ka52zg8ka521z11 long^8 boat
xs22_09v0v9z3210123 bookends siamese tables
xs22_69b88cz69d113 cis-mirrored worm
xs22_08o0u93zoif032 trans-rotated bookend siamese table
xs23_y2g8ka52z0g8ka521z321 long^9 boat
xs24_g8o653wggz11wokc321 fleet
xs24_y1696z2552wgw2552zy1343 honey farm
xs25_y3g8ka52zwg8ka521z6521 long^10 boat
xs26_69p6o8gzcijc321 Mickey Mouse
xs27_j5ogilmzd586221 7x9 eater
xs28_g88m952g8gz1218kid221 bakery
xs28_0g8ka9m88gz122dia521 O quad-loaf
xs30_69b8b96z69d1d96 clips
xs31_69b88bbgz69d11dd Aries betwixt two blocks
xs31_6952gg2u08k8z064k5421zw121 eater 3
xs31_8oy233y1ca23z0123xcczxok8zy8cc semi-Snark
xs32_4a9b8b96z259d1d96 inflected 30-great sym
xs34_0g89fgj3z8llljge3zx1 Snark catalyst
xs40_y2g8o6pb8oz0ggcaa9o74z320f9 eater 4
xs40_gj1u0u1jgzdlgf0fgld omnibus
xs42_25a88bb8b96z4a511dd1d96 omnibus with tubs
xs46_69b88bb8b96z69d11dd1d96 cis-mirrored professor
xs52_032aczzy266y131e8z8u1egu2sggoz0122643w66 Snark
xs53_y732acz8o0u1jgz6b8nk5dx4aa4y3c4ozx146yd11 tremi-Snark
xs59_y6696zzz0g8oyc33z23yoo4k8w8ozy58e13yepggmi870bdzyt6246 rectifier
xs60_y9252z4s0gy033yhoge2zgg11y033yso8z1km0mmycooyc321zw343zzyp33 boojum reflector
xs66_o4owck0oe1e8y533z0pk319la43033zyaoozyo2552sgzybc453 syringe
xs68_y0gg0s4x39czy010230f9w33zckgf98gxoozwgjlll8y762sgzw146 CP semi-Snark
xs70_0ggc93gyag0s4zju0v1ddy1ccy311zx346y1o8zy2641vg32wbrzya32 quadri-Snark
`;
