type Pair = [string, string];

/** Each of the ocean's zones lies deeper than the last, so colours by depth give each its own. The reef's are the defaults. */
export const oceanLook = {
  fog: '#1088B8',
  fogAbove: '#6FDDE8',
  fogBelow: '#06386B',
  daylightHeight: -20,
  daylightDepth: 150,
  caustics: 0.8,
  depths: [
    // Kelp forest: green water over slate ledges.
    {
      below: -48,
      over: 20,
      fog: '#0F6B62',
      fogAbove: '#6CC79A',
      fogBelow: '#052E36',
      haze: 150,
      rock: ['#56646B', '#9A9478'] as Pair,
      growth: '#5F8F35',
      growthCover: 0.55,
    },
    // Caves: violet water and pale limestone.
    {
      below: -112,
      over: 24,
      fog: '#1B2560',
      fogAbove: '#3159A0',
      fogBelow: '#0A0C2B',
      haze: 170,
      rock: ['#8E7FA8', '#DCC3A8'] as Pair,
      growth: '#3E8FA0',
      growthCover: 0.25,
    },
    // Brine basin: steel water over salt, stained with rust.
    {
      below: -196,
      over: 30,
      fog: '#12384A',
      fogAbove: '#2F6C84',
      fogBelow: '#06161F',
      haze: 190,
      rock: ['#A87A6A', '#E0AE84'] as Pair,
      growth: '#E0B070',
      growthCover: 0.15,
    },
    // Trench: the last blue, on basalt.
    {
      below: -258,
      over: 45,
      fog: '#061634',
      fogAbove: '#1A5496',
      fogBelow: '#01030A',
      haze: 220,
      rock: ['#4A4F60', '#7C7A88'] as Pair,
      growth: '#3A6F7A',
      growthCover: 0.15,
    },
    // No daylight is left.
    {
      below: -400,
      over: 300,
      fog: '#02040B',
      fogAbove: '#030815',
      fogBelow: '#010104',
      haze: 220,
      rock: ['#4A4650', '#77696A'] as Pair,
      growth: '#7A4A35',
      growthCover: 0.2,
    },
    // The vents light the floor from below.
    {
      below: -930,
      over: 130,
      fog: '#190A12',
      fogAbove: '#03030C',
      fogBelow: '#46170C',
      haze: 170,
      rock: ['#3A3338', '#655250'] as Pair,
      growth: '#8A5A30',
      growthCover: 0.12,
      embers: 1,
    },
  ],
};
