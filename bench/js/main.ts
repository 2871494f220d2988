/** Whole jobs, each beside the packages that its author would otherwise pick. */
import { readFileSync } from 'node:fs';
import { raceEngines } from './engines.js';
import { raceGames } from './games.js';
import { raceMaps } from './maps.js';
import { raceSearches } from './searches.js';

function versionOf(name: string): string {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')) as { version: string };
  return `${name} ${version}`;
}

const versions = ['flatbush', 'kdbush', 'rbush', 'box-intersect', 'three', 'matter-js'].map(versionOf);
console.log(JSON.stringify({ peers: `${versions.join(', ')}, on Node.js ${process.versions.node}` }));
raceSearches();
raceGames();
raceMaps();
raceEngines();
