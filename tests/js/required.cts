import broadphase = require('broadphase'); // eslint-disable-line @typescript-eslint/no-require-imports

export = broadphase.overlaps([[0, 0, 2, 2], [1, 1, 3, 3]]) satisfies BufferSource;
