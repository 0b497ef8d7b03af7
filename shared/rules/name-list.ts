// The names that people have given to rules, besides those in `presets.ts`. Chris Rowett collected most of them, for LifeViewer.
// A line has a rule in its canonical spelling, a space, and its names. They are held as text, which costs nothing until it is read.

const LIFE_LIKE = `
B012345678/S34678 InverseLife
B028/S0124 Invertamaze
B08/S4 Neon Blobs
B1/S012345678 Christmas Life; H-Trees
B1/S014567 Fuzz
B1/S134567 Snakeskin
B12678/S15678 Solid islands grow amongst static
B1357/S02468 Replicator 2
B1358/S0247 Feux
B168/S236 Forest of Ls
B234/S Persian Rug
B25678/S5678 Iceballs
B3/S012345678 Flakes; LwoD
B3/S0248 Star Trek
B3/S1237 SnowLife
B3/S124 Corrosion of Conformity
B3/S128 EightFlock
B3/S13 LowLife
B3/S23 Conway; Conway Life; Conway's Game of Life; Conway's Life; Game of Life
B3/S238 Pulsar Life
B3/S245678 Shoots and Roots
B34/S35 Dance
B34/S456 Bacteria
B345/S0456 Never happy
B345/S2 Blinkers
B3457/S4568 Gems
B34578/S456 Gems Minor
B35/S23 Grounded Life
B35/S236 Eppstein
B3567/S15678 Bugs (LifeViewer)
B35678/S34567 Cheerios
B35678/S4678 Holstein
B3578/S24678 Geology
B36/S012345678 HighLife without Death
B36/S12 HighFlock
B36/S128 IronFlock
B36/S234578 Land Rush
B36/S235 Virus
B36/S238 IronLife
B36/S245 Logarithmic replicator rule
B367/S125678 Slow Blob
B367/S23 DrighLife
B3678/S1258 2x2 2
B3678/S135678 Castles
B3678/S34678 Day Night
B368/S012345678 LowDeath without death
B368/S128 LowFlockDeath
B368/S236 Life SkyHigh
B368/S245 Move
B37/S012345678 DryLife without Death
B37/S12 DryFlock
B37/S1234 Mazectric with Mice
B37/S12345 Maze with Mice
B378/S012345678 Plow World
B38/S012345678 Pedestrian Life without Death
B38/S12 Pedestrian Flock
B38/S128 HoneyFlock
B45/S12345 Electrified Maze
B45/S1235 Oscillators Rule
B45678/S5678 Majority (LifeViewer)
B4678/S35678 Vote 4/5
B56/S14568 Rings 'n' Slugs
B5678/S45678 Vote`;

const ISOTROPIC = `
B012-in3-cky4ar5cjnr6ae/S05aijnr6n plasma1
B01c2n5a/S3a5i Worms 0
B2-a/S014 sansdomino
B2-a3-i/S23-a Linea
B2-a3-inqr4c6/S23 Writers
B2-a3/S2ce Notlife / Ace
B2-a3acei4ceqz5y/S234ce5ceky78 dolife2
B2-a3c/S12-i Turro
B2-a3i4aijk/S2a3-i4 StairWorld
B2-a3j4-acekn56/S15y Flutter
B2-a5k6n7c/S12-i3ij4k5j8 Movero VIII
B2-ac3acei4ey6n8/S02-n3-nqy4cekyz5ei6k Growflakes
B2-ac3acei4ey6n8/S02-n3-nqy4cekyz5ei6k7e Flowflakes
B2-ac3aei4ae6i8/S23-ejq8 Hype
B2-ac3aei4ey5n6n8/S02-n3aceir4ceyz5e6k Rainflakes
B2-ae3-cij4a5aj6e7e8/S01e2ai3ar4ar5air6ae7c8 Blocks for Days
B2-ae3aej4ez/S03ac4aikqryz78 Fuzey
B2-ak3-jnqr/S15678 Quasilinear Collisions
B2-ak3-jnqr4ceiqtwz5-jnqr6-ak/S2-ak3-jnqr4ceiqtwz5-jnqr6-ak Symmetristic
B2-ak3acei4ceqz5y/S234ce5ceky78 dolife
B2-ak3aen4cenrtw5iq6e/S02ac3aenqy4ejqtwy5ak6acn7 Two-dots rule 2
B2-ak3einqy4e/S1c2ak3inqy4e Ben's rule
B2-ak4568/S156ak78 SimpleInverseFire
B2-an3-k/S2ac IneticLife
B2-an3/S2ac KineticLife
B2-an3aiy/S2-in3cijky4-nqrz5k Patchworks
B2-an4jn7e8/S12-k4r Fruitflies
B2-k/S2-k 22k
B2a3e/S012-ai3-i45-i678 triship
B2ace3acei4ace5acei6ace/S Conquerors and Colonizers
B2ae3r/S1e Prismatika Crystallios
B2ae4c678/S01e4aeqrtw5678 Photics I
B2ae4cw5y6i/S01e2i4q Photics II
B2ae4i/S1e2in cb2
B2ak5c/S2cn3inqy4aikqtwz5inqy Bricks
B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i Wild Seas
B2c3aei4ajnr5acn/S2-ci3-ck4in5jkq6c7c Rule X3VI
B2ce3-ai/S01 Dustclouds01
B2ce3-ai/S03 Dustclouds03
B2ce3aijn/S2ak3-aijn4jkqty5cekr6ce8 Trycogene
B2ce3aiy/S12aei3r Best Friends
B2ce3ci4iyz5ce6c/S12ce3ae SolarWorld
B2ce3e4jr5cin6-en7c8/S012-ac3-cn4-eikny5-kr67c8 Banks-III
B2ce3i/S1c2cek Particles (testitemqlstudop)
B2ce3i/S23 Half as Interesting
B2cei3-ijnr4-a6i/S12-cn Extension
B2cei3ci4jnr5ikn/S12-ck4einqy5er6aei8 pre-x-rule
B2cei3ci4jnr5ikn/S12aen3c4einqy5er6aei8 x-rule-pre
B2cen3ek4ejkwz5-ein6an7e8/S12an3-eijq4enrty5e6k Dominoplex
B2cen3ek4jkw5-aein6a7e/S12an3-eijq4enrty5e6k Gentle relative
B2ci3ai4c8/S02ae3eijkq4aiz5ar6i7e Snowflakes 2
B2ci3aikr/S1e2-a3i Arcane Circuitry
B2e3-ceny4einqwz5-cikr6cei/S1c2e3aijky4aceijrz5-cejk6-ak7c8 Stars
B2e3/S23 xvaLifeg
B2e3/S23-jq Knyght
B2e3aceij/S23-a4 Clouds
B2e3aceij5-ijr/S23-a4 Movostill 3
B2e3aceik/S23 CarrierLife
B2e3aciy4jnw68/S23678 Traffic Flow
B2e3aeiy4ce5i6c7e/S2-n3-a4artz5aeny6cn Savanna
B2e3ai4ar/S23-a4a Ylife
B2e3ai4arw5678/S3-an4ar5i678 SlugWorld
B2e3aijr4q/S1c23-a5 Smorgasbord
B2e3aiknr4q/S1c2-in3aijry4a Orthogonable
B2e3airy4kt5jr6c8/S02ace3eiknr4-aj5-cei6-a78 Blasts
B2e3einy4ak5ijq7c/S1c2-ai3-ceky4ejny5ceqr6ak GliderRROLife
B2ei3-a4ce5y6i/S234i7e gp
B2ei3aeij4cjt5ky6ei/S1c2ace3jkn4aeijktw5ekry6in7e Suns
B2ei3ci/S1c23 Sanctuary
B2ei3ci4aerw5acky6i8/S012-an3eiknq4qrty5aeik6ik8 Two-dots rule 1
B2ei3einqy4ny5ajkr/S23ajkr4jnry5inqy Bigship
B2ei3i/S1c2-n3jr4an5i6c Atomic
B2ei3ij4ajnr6ci/S12ce3ajn4qtz5ijnqy6c Switches
B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8 Einstein
B2ein3inry/S12-n3ce Migrating Bookends
B2ek3cei4acjr5c8/S02ack3kn4aen Goldilocks I
B2en3ij4a5e7e8/S1c2cek3-a4aiqw5aky Diamonds
B2i3/S23-r HouseLife
B2i34c6cen7c8/S2-i3-q4c5a6e8 MaritimeLife
B2i34cj6a7c8/S2-i3-a4ceit6in SmokingLife
B2i34e/S023-a4ce tq6
B2i34e6i7/S2-i36n butterflyb7
B2i34e6i7c/S2-i36n Butterfly
B2i35-n/S2-ci36k8 Buzz
B2i3acijk6i/S23-a4 Movostill
B2i3ai4cei5c6c7/S2-ae3acein4-t5-aq6cei7c8 Emitters
B2ikn3-ejnr/S01c2cei3ay4c RotoDotPuffers
B2ikn34e/S023-a4ce lotsofdots
B2ikn3aijn/S23-ckqy Creperie
B2in3/S123a Goat Flock; Goats
B2in3/S123a8 EightGoats
B2in3/S2-in3 olife
B2in34-a/S1e2ekn34ent Twinkles
B2in36/S123a HighGoats
B2in36/S123a8 IronGoats
B2in37/S123a DryGoats
B2in38/S123a Pedestrian Goats
B2in38/S123a8 HoneyGoats
B2in3aeijn/S234e Whichlife
B2k3-k/S23-a notlife (Wright)
B2k3-kn/S23 snotlife
B2k34c/S2-c34z8 Simple Life
B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n Omosso
B2k3aijn4ak5y6k/S2ae3ajnr4aiw GliderGlut
B2kn3-ekqr4i5eq6n8/S23-aeny4cikqr5ek6ace7c Cloudsdale
B2kn3-n4e/S23 FlashLife
B2n3-cry4kn6i7c/S23-a4i6c Crylife
B2n3-ekqy4c5e/S2-cn3-eky4aij5e Eatsplosion
B2n3-q/S23 LoafLife
B2n3-q4aqz6n8/S2-in3-q4iz7c8 Eatsplosion IV
B2n3/S23 2diagonal
B2n3/S23-q4e8 LispLife
B2n34cyz6n8/S2-n3-a4cq68 B - ibis
B2n3678/S3-q4678 Leaplized D&N
B2n3ai4a78/S35678 Diamoeral
B3-c4c5y8/S234qy5y8 MilkyLife
B3-cen/S234eijkrw5cry6ik Cataverters
B3-cer4ceqwz5acek6in78/S2-in3-eq4eqwyz5eikn678 Blockship
B3-ck4e5k6i/S2-in35i6c8 fakePiShipLife
B3-ckq/S2-c34ci Pi-plicator
B3-ckq4z/S2-c3-a4iq5k6k ATPP
B3-cky5aq6ci7c/S23-ck4n6k7e DirtyLife
B3-cnry4-acery5i/S23-a4-jknqr5y8 Scenery
B3-cqy4j/S2-n34i Immortalife
B3-e4i5i/S234e HeptaFish
B3-ekqr4nt5r6i/S02-c3 FishLife
B3-jkn4a/S1e2-a3ijnry4n Arrow
B3-jknr4ity5ijk6i8/S23-a4city6c7c Glimmering Garden
B3-k/S2-i3-k4cen LambdaLife
B3-k/S23 xtdbee
B3-k5r/S236n7e Flying Life
B3-knqy/S2-n3-ey4akwy5aik6kn BoatLife
B3-n/S23 DLife
B3-n/S234iz nonlife
B3-n45qr6i/S2eik3 WSScentral
B3-n4nt5qr6i/S23 FattyLife
B3-nqr/S23 Ribbons
B3-nqr6/S235 Virus_v2
B3-nqr6/S235-nqr Puffers
B3-nqy4aqz5cn6n8/S2-i3-a4inqz7c8 ZombieLife
B3-nr/S2-i34-aij TauLife
B3-q/S23 qlife
B3-q4y/S234z DenseLife
B3-q7c/S2-i3-q4q notlife
B3-r4e5e6-n/S23cr457e move_rep
B3-r4z5y/S238 Pi replicator life
B3-ry4ckn/S2-in3-cjn4it5aiky6-a7e8 Hive
B3-y5cr/S234w6n SLHassleLife
B3-y7/S2-i3-c4kqt Artillery
B3/S12-i4q tflock
B3/S123eik4ce 2xpand2
B3/S1c2-a35r6i hedgehog
B3/S2-ak34aikqtwz5inqy Conway+-2
B3/S2-c3-en4ceitz Kgdm
B3/S2-ei3 Conway--
B3/S2-i34nq ktlife
B3/S2-i34q8 tEightLife
B3/S2-in34iw hlife3
B3/S2-in34nr hlife2
B3/S2-k34q zigzag
B3/S23-ac4eiy6 CommonRepl
B3/S23-ai4anq6n TableLife
B3/S23-cky4k7e8 bpuff
B3/S23-inqy4aikqtwz Conway+-1
B3/S234-acew maze2
B3/S234c Conway++
B3/S234ce6k hlife
B3/S234ce8 longlast
B3/S234cw7c blockandglider
B3/S234et CrossLife
B3/S234iw aLife
B3/S234k MuddyLife
B3/S234wz tosc
B3/S235i ilife
B3/S237c glife
B3/S2ae3aeijr4-cknqy Niemiec's Rule 0
B34-ai/S24-air5-a RustyLife
B34-air/S234-air PlasmaLife
B34-i5-a6-a/S2-an34-akrw PuffLife
B34/S2eik3 acnelife
B345-a6/S2-a3-a4-a Nah
B34aeiz/S2-ak34ant6cek SharkLife
B34c/S23 4diagonal
B34c/S234y8 Pilife2
B34c6/S23-q GemLife
B34c6n/S2-n3-ck4cijqtwy5y6n GMO snowflakes
B34ce/S12-a3 Beaecsizae
B34cet/S234jkwyz cetlife
B34cijkq5k6i8/S2-n3-ik4cjqt5y6cin8 RBeeLife
B34ck5/S23aceik4aci Farespa
B34ckyz/S234cz RotoHooks
B34cqy/S234q SparklingLife
B34cqy5c/S23-y4y Breps
B34cyz5y8/S234y5y6n8 RotoBlocks
B34cz5y/S234y8 PortLife
B34e5c6n/S23-q TearfulLife
B34e5y6cn8/S234c5e Pentadecathlife
B34e68/S245 movetub
B34ek5ak/S2-c34iz5y GlideLife2
B34ek5ak/S2-c34z GlideLife
B34eknqyz/S23 ResistantLife
B34eny5e/S23-a4iy5e6c Bgunlife
B34iqwy/S23-cq Hats and Shuttles
B34j/S23 4life2; quadraticlife
B34jy/S2-i3 t4life
B34jy/S23 4life
B34jy6n/S2-i3 replife
B34k5e7c/S23-a4iyz hassl8life
B34ky5cy/S23-a4ity6c7 104life
B34kz5e7c/S23-a4ityz5k Mooselife
B34n/S23 klife
B34r/S23 WetLife
B34r/S23-q4et 15Life
B34r6/S23-q4et High15Life
B34r7/S23-q4et Dry15Life
B34t/S2-i35a7e rgun
B34t6k8/S2-i35a7e Train
B34tyz5cy/S23-a4it5ej 57life
B34w/S23 wlife
B34y5y/S234y5y ylife (BokaBB)
B35ce/S234jqtyz6k8 FalseB5
B35cky68/S0245-c6n 3x3
B35eq7/S2-i34q FogLife
B35j/S2-i3 plife
B35j6a/S2-i34q guntlife
B35j6i/S2-i3 plife2
B35ky/S234y BlinkBlink
B35n/S23 LifeWithoutGliders
B35y/S1e2-ci3-a5i SparseMethuseLife
B35y/S2-n35k6ci 38life
B35y/S23 hatlife
B35y68/S245 movev
B36-e/S12345 Billiard
B36-i/S23 EasyHighLife
B36-k/S2-i34q reptlife
B36/S12-i4q tHighFlock
B36/S2-i34q tHighLife
B367/S2-i34q SilverLife
B367c/S2-i34q ElectrumLife
B368/S23cy45-j6n MoveIt
B36a/S23 testlife
B36c/S23 CapLife
B36ce7c/S2-i34q tceclife
B36i/S1c23-acek5k6i8 FrogLife
B36i/S2-i35i PondLife
B36i/S23-ce5q ThisLife
B36i/S234j SparkLife
B36in/S234cw tosc2
B37/S12-i4q tDryFlock
B37/S2-i34q tDryLife
B37e/S2-i34y8 crawl
B37e/S23 PiLife
B38/S12-i4q tPedestrianFlock
B38/S2-i34q tPedestrianLife
B3acijk/S23-a4 Movostill 2
B3aeijn4n8/S234iqz Breps-2
B3aeijy5e6i/S2-c3-a4iq5k6ck signalife
B3aeiy4ae5i68/S2-in3-kqr4artz5aeny6-e78 IceNine
B3ai4-a/S23 Bubbles
B3ai4ekq5cy6n/S2-ci3-ace4inr5eqry Forestfire
B3aij/S2-i3ajnr4arz56-a7e Rakelife
B3aijn4w5nq/S2ae3aijr4irz5y Trilobites
B3aijnq6n/S2-cn3-ceky4i Wartlife
B3ainqy4aeq5ejn8/S2-in3-aek4aciq5ae6-c7c8 boatLife
B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78 Banks-I
B3e4ejr5cinqy6-ei78/S2ei3aejkr4-cny5-e678 Ising`;

const GENERATIONS = `
/2/5 Brain 5
/23/3 Constellations
012-e3-ae4acnqyz5acer6acn78/3j4-eikq5c/3 Sliders
01245678/3/8 Meteor Guns
012468/37/18 Ebb&Flow II
012478/36/18 Ebb&Flow
0125678/345678/64 Tadpoles
0235678/3468/9 Burst
0345/2/10 Free Star
0345/26/6 Transers 2; TransersII
0345/26/7 Transers 3
03467/25/6 Snake
035678/245678/5 Glissergy
035678/245678/7 Glisserati
05678/24567/6 Chenille
1234-i5anq6kn/3r4kr5eiq6ack7e/3 KST
1234/34/48 ThrillGrill
13458/38/6 SoftFreeze
145678/23/8 BelZhab Sediment
2-i34q/2c34w5c/4 tGeneC1WC0
2/2/25 Faders
2/23/8 RainZha
2/234/5 Spirals
23/23/8 BelZhab
23/34/8 Swirl
2345/1234/8 Circuit Genesis
234e/2e3/3 HTech
2356/3567/4 GeneroLife
235678/3468/9 BurstII
237/34578/4 9:43 at Knight
2ak34-a5-i/2c36k7/4 Jellyfish
3/2/4 OrthoGo
345/24/25 Bombers
345/25678/7 Wallplicators
345/3/6 LivingOn TheEdge
345/34/6 Prairie on fire
345/34678/5 Wanderers
34578/257/16 Diamonds and Spaceships
346/2/4 Fireballs
3467/25/6 Worms
3467/2678/6 Rake
347/23/8 Flaming Starbows
356/23/6 Frozen spirals
45678/2478/25 Nova
45678/25678/4 SediMental
6/246/3 Brain 6`;

const OTHER_NEIGHBOURHOODS = `
B13/S024V Fredkin2
B13/S13V Parity
B135/S0246H HexParity
B135/S135H Replicator Hex
B2-m4-m56/S2m34m56H Hex Inverse Fire
B2/S2-mH 22da
B25/S34H HighHexLife
B3/S23H LifeH
B3/S23L Life 2333
B3/S23V LifeV
B3o/S234-o6H HexLife
B4/S345L Rule 3544
B45/S23L Life 2345
B45/S34L Life 3445
B456/S12L Rule 1246
B456/S23L Life 2346
B456/S34L Life 3446`;

const MAPS = `
MAPA1Az8wMAqgAAUADAAAAAAAAAgMAAAIAAgICAwAAAgAAAAAAAiACqAAAAAAAAAAAAAACAAIgAgACAgIAAAACAAA randomnn
MAPAAAAAAAAAAD//wAA//8AAAAAAAAAAAAA//8AAP//AAAAAAAAAAAAAP//AAD//wAAAAAAAAAAAAD//wAA//8AAA movingdiagonal
MAPAAD//w AllShips
MAPAAD//zAwPz8AAP//MDA/PwAA//8AAP//AAD//wAA//8AAD8/AAD//wAAPz8AAP//wMD//wAA///AwP//AAD//w cloverleafsim
MAPABAbrwAA//8AQltdAAD+/8Aa/f8AAP//YgD//wAA//8AAP//QAD//wBA//8AAP/fAgD3+wKA//8AIPZ/AAD//w water
MAPABD/vgIB//8AAP//AAD//wAA/78AAN3/AJB/vwAAf/8AAP//AABd/wAA//8AAP//AAD//4IA//8AAP//AIB//w OLife
MAPABHs/wMA//8AAP//AAD//wAA/38AAP//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w Simple_Weird_Ships
MAPACD//wAA3/8AgH//AAD//wCAf/8AAP//AAD//wAA//8AAH//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//w MuzikThing
MAPACD/JSDI//8AAL+/AAB//wAA/f+AgP//AAB//xCA//8IAP//AAD//wAA//8AAH//AAL//wCA//8AAvv7AAL//w loopy
MAPADC9vyIA/f8AAH//AAD//wCA//+AAP//AID/fwAA//8AAH//AAB//wAA//8AAP//AAD//4AA//8AAP//AAD//w MaxPeriod_2x2k2
MAPAMB/vwAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w BLAHTWOCELLGUN
MAPARH+/wMT//8BEf7/AxP//wER/v8DE///AREAAAMTAAABEf7/AxP//wER/v8DE///AREAAAMTAAABEQAAAxMAAA MovingStrings
MAPARH//wMA//8AAH9/AAD//wAAX/8AAP9/AAB/7wAA//8AAH//AAB//wAA//8AAP//AAB//wAA/f8AAH8/AAB3/w Rhufo2
MAPARH//wMA//8AAP9/AAD//wAA//8AAP9/AAD//wAA//8AAP//AAB//wAA//8AAP//AAD//wAA//8AAH9/AAB//w Rhufo
MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaICatGiA6ICAAIAAaICatIAAgACAAIAAAAAAAA SemiFelineLife
MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAg00IAmSocrateg Socrates
MAPARYXfhZofugWaH7oaIFoxBZofuhogOiAaIFoxIAAgAAWaH7oaIFoxGiA6ICAAIAAaIFoxIAAgACAAIAAAAAAAA FoxLife
MAPAgl/+0Ug/fVAIv/9AADdPwDi9/uAQft5qIDtlQgA/b8gAP//AAD//wAQv/8AAP7+AhD/+gAA/f8EAv//AID//w rules6
MAPBARISEhIgIBISICAgIAAAA pentagonhood
MAPBSB64CCTqARFBImEADAGBSCTgICTSIAAADCFCSTAAAANAMEUBCKEBchCE00YAE3IACSFACCIQQDIIF4UIIAGSA x-rule
MAPBTBogCKlgABMQ4AUYkgAACWogADgtwAAEpgAABwzAABMOIAAGUgGAO0FAAAVpQAAEkYAAMIzAAClRQCADbeASA Snowflakes (MCell)
MAPBTDe/yAA9/8AAP//AAD//yAA/78AAP//AID//wAA//8AAP//AAD/2wAA//8AgP//AAD//4AA//+AAH//AAD//w 2CellSlug
MAPCkA/3wAI939CUM/bABH//4Agft4JAPX+IgH/3QAQ9u8AAP//AID/fwAA//8AAP//BQD9/wAA/98AAP//AAD//w rules0
MAPIAD/7wgA/f8AAP//AAD//wAA//8AAP//AAD/fwAA//8AAP//AAD//wAA//8AAP//AAD//4AA//8AAP//AAD//w MyEntry
MAPLy0PDw 1d110
MAPPzz//A HybridViewW110
MAPT48PDw Sierpinski`;

const ELEMENTARY = `
W110 Fishing-net; Wolfram 110
W150 Linear B
W18 Pascal's Triangle
W22 Heavy triangles; Wolfram 22
W30 Randomizer 1; Wolfram 30
W54 Brownian motion
W90 Linear A`;

const HIGHER_RANGE = `
R1,C0,S0-2,11,19,B11,19,NW090109010001090109 Gnats
R1,C0,S1,3-4,7-11,B5,7-8,10-11,NW010104041 Stream
R1,C0,S1,4-5,8-9,12-13,16-24,B2,9-10,13-14,17-18,21-22,24,NW515101515 Simple Inverse
R1,C0,S1,5,9,13,17-19,21,23-24,B2,4,8-10,12-14,16-18,20-22,24,NW515101515 Simple Inverse Fire
R1,C0,S1,5,B2,10,NW515101515 Simple
R1,C0,S1,6,8,B5-6,NW410104041H FroggyHex
R1,C0,S1-2,5,7,10-11,B2,4,8,11,NW515101515 Fleas2
R1,C0,S1-2,7-8,12,15,18,20,B7,11-13,20,NW515101515 Dragon
R1,C0,S1-3,11,21,25,29-31,B1-3,11,21,25,29-31,NW000200080110000400 HGlass
R1,C0,S1-3,B2-4,NW010101010 Pictures
R1,C0,S1-4,9,18,27,36,40,B2,4,11,18-19,36,40,NW090109010001090109 PuttPutt
R1,C0,S1-4,B5-6,14,NW331101133 Weevils
R1,C0,S10-16,B1-8,NW010101010901010101 Border
R1,C0,S2,4,6,B4,NW121202121 Starburst
R1,C0,S2,4-6,9,12,16,20,B3,6,9,12,NW111404444 UpDown1
R1,C0,S2,4-6,B4,NW121202121 Starbursts2
R1,C0,S2,6,8-10,12-13,B5,NW141404040 Vineyard
R1,C0,S2,8-10,12-13,B5,NW141404040 Vineyard2
R1,C0,S2-3,5-7,10-11,B2,4,8,11,NW515101515 NoFleas2
R1,C0,S2-3,6-10,12-13,B5,NW141404140 CrossPorpoises
R1,C0,S2-3,6-10,12-13,B5,NW441404141 MazeMakers
R1,C0,S2-3,6-7,10-11,15,20,B2,11,NW515101515 Fleas
R1,C0,S2-3,6-7,10-12,B7,11-12,16,NW515100505 SEmigration
R1,C0,S2-3,7,10-12,15,B3,7,11,15,NW151101555 UpDown2
R1,C0,S2-3,9-10,19,27,B3,10,27,NW010109010009010909 Cloud54
R1,C0,S2-3,B3,NW121101111 Career
R1,C0,S2-4,10-11,13,18,21-22,27,29-31,36-40,B3,10,27,NW010109010009010909 Cloud75
R1,C0,S2-4,10-11,16-17,24-25,B3-4,9,24,NW010801010001080801 Emergence
R1,C0,S2-4,6,B5-6,NW023302230H Hogs
R1,C0,S2-4,9-11,19-20,B11,18,NW090109010001090109 Linguini
R1,C0,S3-4,6,B5-6,NW230302023 PreHogs
R1,C0,S3-4,8-9,B2-3,9,NW995505599 Mosquito
R1,C0,S3-4,8-9,B3,6,9,18,NW995505599 Mosquito2
R1,C0,S3-6,B4,NW121202131 Lemmings
R1,C0,S4,14,B1,4,9,NW995505599 Jitters
R1,C0,S4-5,B2,5-6,NW011100111 MikesAnts
R1,C0,S8,10,12,14,B5,8,13,NW232303232 Madness
R1,C10,S1,3-5,B2-3,NW110101011H Hextenders
R1,C10,S4,6,9-10,B4,7,NW130404130 Upstream
R1,C12,S8-9,11,B2,5,NW414575414 Navaho1
R1,C25,S,B1,NW010101010 Frost N
R1,C25,S,B1,NW111101111 Frost M
R1,C3,S2,B2,NW110101011 Y_Chromosome
R1,C3,S3-4,7,11-15,17-18,20,22-23,B6,10,NW515101515 PipeFleas
R1,C3,S3-4,7,B4-5,8,NW3323D3232 Weighted Brain
R1,C4,S1,6,B2-4,NW110101011H Nocturne
R1,C4,S2,4-5,7,B3,NW212101212 Bustle
R1,C4,S3,5-6,B4-6,NW121232121 Midges
R1,C4,S5-7,B4,NW111101111,0210 WG Rule031
R1,C4,S6-11,B4,NW111101111,0201 WG Rule004
R1,C5,S2,4-5,B2-5,NW110101011 Cyclones
R1,C5,S4-8,B3,NW111101111,02001 WG Rule074
R1,C5,S6-7,9-11,B7,10,NW212101212,03101 WG Rule063
R1,C5,S8,B6,9,NW111101111,03210 WG Rule038
R1,C6,S4-5,B5,NW111101111,021111 WG Rule012
R1,C6,S5-8,B5,NW111101111,020301 WG Rule020
R1,C6,S8-16,B6,NW111101111,030112 WG Rule072
R1,C6,S8-16,B6,NW111101111,031012 WG Rule071
R1,C7,S2,B1-3,NW010101010 Cyclish
R1,C7,S2,B2-3,NW110101011 Pinwheels
R1,C7,S5-6,B5,NW212101212,0121001 WG Rule084
R1,C8,S4,6,9-10,B4,7,NW130303130 Stampede
R1,C8,S4-8,B6,NW111101111,02120300 WG Rule050
R1,C9,S0,2-3,B4-6,NW222101212 MidgeDN
R1,C9,S1,10,B6,11-12,21,NW010501050A05010501 Fire-flies
R1,C9,S1-3,B2-4,NW010101010 PicturesH
R10,C0,M1,S124..211,B124..164,NM Bugs R10
R10,C0,M1,S124..211,B124..166,NM Bugs R10 variant
R100,C0,M1,S11303..19361,B11100..14996,NM Bugs R100 variant
R12,C0,M1,S175..300,B175..232,NM Bugs R12
R13,C0,M1,S205..349,B205..271,NM Bugs R13
R14,C0,M1,S236..403,B236..313,NM Bugs R14
R15,C0,M1,S269..461,B270..357,NM Bugs R15
R2,C0,M1,S10..19,B4..4,NM Pigs
R2,C0,M1,S7..10,B7..11,NM Balloons
R2,C0,M1,S7..10,B7..8,NM Mini Bugs
R2,C0,M1,S7..11,B8..8,NM Smudge
R2,C0,S0,2,4,6,8,10,12,14,16,18,20,22,24,B1,3,5,7,9,11,13,15,17,19,21,23 Fredkin R2
R2,C0,S0,2,4,6,8,10,12,B1,3,5,7,9,11,NN Fredkin2 R2
R2,C0,S1,3,5,7,9,11,13,15,17,19,21,23,B1,3,5,7,9,11,13,15,17,19,21,23 Replicator R2
R2,C0,S1,3,5,7,9,11,B1,3,5,7,9,11,NN Parity R2
R2,C0,S4,6-9,B6-8,N@03DDEF Marine
R2,C0,S4-6,B5-6,N# Hash
R20,C0,M1,S1..21,B1..5,NM Waving human intestines
R3,C0,M1,S14..23,B14..18,NM Bugs R3
R3,C0,M1,S15..22,B14..25,NM Miniature Bugs
R3,C0,S0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,42,44,46,48,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47 Fredkin R3
R3,C0,S1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47 Replicator R3
R4,C0,M1,S23..39,B23..30,NM Bugs R4
R4,C0,S0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,42,44,46,48,50,52,54,56,58,60,62,64,66,68,70,72,74,76,78,80,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79 Fredkin R4
R4,C0,S1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79 Replicator R4
R4,C0,S9,14,16-17,21,23-24,30-31,37-38,44-45,51-52,58-59,B3,10,17,21,24,31,38,45,52,59,NW100010001000000000000000000000777000100707001000777000000000000000000000100010001 Coexistence
R5,C0,M1,S29..58,B38..61,NM Stones
R5,C0,M1,S34..53,B31..42,NM Bosco Analogue
R5,C0,M1,S34..58,B34..45,NM Bosco; Bugs
R5,C0,M1,S37..59,B33..49,NM Suicidal Bugs
R5,C0,M1,S41..59,B32..50,NM Rasta Bugs
R5,C6,M1,S31..43,B15..25,NM Fire rule
R6,C0,M1,S47..81,B47..61,NM Quadratic Bugs
R6,C0,M1,S47..81,B47..63,NM Bugs R6
R6,C0,M1,S47..81,B47..71,NM Bugs R6 variant
R7,C0,M1,S63..108,B63..84,NM Bugs R7
R7,C0,M1,S65..114,B65..95,NM Soldier Bugs
R8,C6,M1,S46..91,B65..100,NM Fire whirl
R9,C0,M1,S101..173,B101..134,NM Bugs R9`;

const BLOCKS = `
M0,1,2,12,4,10,6,7,8,9,5,11,3,13,14,15 StringThingII
M0,1,2,12,4,10,9,7,8,6,5,11,3,13,14,15 StringThing
M0,2,8,12,1,10,9,11,4,6,5,14,3,7,13,15 Rotations
M0,2,8,12,1,10,9,13,4,6,5,7,3,14,11,15 RotationsII
M0,4,1,10,8,3,9,11,2,6,12,14,5,7,13,15 RotationsIII
M0,4,1,12,8,10,6,14,2,9,5,13,3,11,7,15 RotationsIV
M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15 Sand
M0,8,4,12,2,10,6,14,1,9,5,13,3,11,7,15 SwapOnDiag
M0,8,4,12,2,10,9,14,1,6,5,13,3,11,7,15 HPP_Gas
M0,8,4,12,2,10,9,7,1,6,5,11,3,13,14,15 BounceGasII
M0,8,4,3,2,5,9,14,1,6,10,13,12,11,7,15 BounceGas
M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0 Tron`;

const ALTERNATING = `
B12ci34578/S02345678|B6i7/S268 Unidim3
B12ci34578/S02345678|B7/S268 Unidim2
B13/S3|B/S345678 Fizzler
B134578/S02345678|B6i7/S268 Unidim1
B3/S1237|B2/S comb395
B3/S135|B2/S5 Jelly
B3/S23|B/S12345678 Dotlesslife
B3/S23|B/S1c2345678 SparklessLife
B3/S348|B2/S356 comb625`;

export const NAME_LISTS: readonly string[] = [
  LIFE_LIKE,
  ISOTROPIC,
  GENERATIONS,
  OTHER_NEIGHBOURHOODS,
  MAPS,
  ELEMENTARY,
  HIGHER_RANGE,
  BLOCKS,
  ALTERNATING,
];

/** Lifeleap does not run these, and knows their names so that it can say why. */
export const REFUSED_LIST = `
2PCA4,0,1,2,3,4,5,6,13,8,9,10,14,12,7,11,15 PCA_10
2PCA4,0,2,4,12,8,10,9,13,1,6,5,14,3,7,11,15 PCA_9
2PCA4,0,2,4,12,8,10,9,14,1,6,5,7,3,11,13,15 PCA_8
2PCA4,0,2,4,12,8,5,9,14,1,6,10,7,3,11,13,15 PCA_7
2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15 PCA_4
2PCA4,0,2,4,3,8,10,6,14,1,9,5,7,12,11,13,15 PCA_6
2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15 PCA_2
2PCA4,0,4,2,3,14,6,11,5,8,7,9,13,10,12,1,15 PCA_12
2PCA4,0,4,8,3,1,10,6,11,2,9,5,11,13,12,14,15 PCA_11
2PCA4,0,4,8,3,1,10,6,11,2,9,5,13,12,14,7,15 Model_2; PCA_5
2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15 Model_1; PCA_1
2PCA4,0,8,1,3,2,5,6,7,4,9,10,11,12,13,14,15 PCA_3
W45 Randomizer 2`;
