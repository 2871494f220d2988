/** Jobs inside three.js and matter.js, against what each does itself. */
import { HitList, IdList, NO_ID, PairList, World, overlaps } from 'broadphase';
import Matter from 'matter-js';
import { Box3, Frustum, Matrix4, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { race, sized, type Entrant } from './race.js';
import { seeded, times } from './scenes.js';

interface View { matrix: Matrix4; ray: Raycaster['ray'] }

/** A tenth of the boxes move in each frame, and the camera turns. */
function scene(count: number, setUp: (boxes: Box3[], movers: Box3[]) => (view: View) => number): Entrant {
  return () => {
    const [random, side] = [seeded(3), 12 * Math.sqrt(count)];
    const spot = () => new Vector3(side * (random() - 0.5), 40 * random() - 20, side * (random() - 0.5));
    const boxes = times(count, () => new Box3().setFromCenterAndSize(spot(), new Vector3(4, 4, 4)));
    const movers = boxes.slice(0, count / 10);
    const frame = setUp(boxes, movers);
    const [camera, caster] = [new PerspectiveCamera(60, 16 / 9, 1, side / 2), new Raycaster()];
    const view = { matrix: new Matrix4(), ray: caster.ray };
    let angle = 0;
    return () => {
      angle += 0.1;
      const drift = new Vector3(Math.cos(angle) / 4, 0, Math.sin(angle) / 4);
      for (const box of movers) box.translate(drift);
      camera.rotateY(0.1).updateMatrixWorld();
      view.matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
      caster.setFromCamera({ x: 0.1, y: 0.01 }, camera);
      return frame(view);
    };
  };
}

function mirrored(count: number, ask: (world: World, view: View) => number): Entrant {
  return scene(count, (boxes, movers) => {
    const [world, ids] = [new World(boxes), Uint32Array.from(movers.keys())];
    return (view) => {
      world.move(ids, movers);
      return ask(world, view);
    };
  });
}

function cullEach(boxes: Box3[], { matrix }: View): number {
  const frustum = new Frustum().setFromProjectionMatrix(matrix);
  let seen = 0;
  for (const box of boxes) if (frustum.intersectsBox(box)) seen++;
  return seen;
}

function pickEach(boxes: Box3[], { ray }: View): number {
  const hit = new Vector3();
  let [best, least] = [NO_ID, Infinity];
  for (let id = 0; id < boxes.length; id++) {
    if (ray.intersectBox(boxes[id], hit) && hit.distanceTo(ray.origin) < least) {
      [best, least] = [id, hit.distanceTo(ray.origin)];
    }
  }
  return best;
}

function bodies(count: number, setUp: (all: Matter.Body[]) => () => number): Entrant {
  return () => {
    const [random, side] = [seeded(5), 40 * Math.sqrt(count)];
    const all = times(count, (id) => Matter.Bodies.rectangle(side * random(), side * random(), 20, 20, { id }));
    const frame = setUp(all);
    return () => {
      for (const body of all) Matter.Body.translate(body, { x: random() - 0.5, y: random() - 0.5 });
      return frame();
    };
  };
}

export function raceEngines(): void {
  const [unsorted, seen, hits, found] = [{ sort: false }, new IdList(), new HitList(), new PairList()];
  const [count, label] = sized(50_000);
  race({
    job: `three.js, moving and culling ${label} boxes`,
    ours: mirrored(count, (world, { matrix }) => world.queryFrustum(matrix, unsorted, seen).count),
    rivals: { 'its Frustum': [scene(count, (boxes) => (view) => cullEach(boxes, view))] },
    steps: 4,
    slack: 3, // three.js also keeps a few boxes that pass a corner of the frustum
  });
  race({
    job: `three.js, moving and picking ${label} boxes`,
    ours: mirrored(count, (world, { ray }) => world.raycast(ray.origin, ray.direction, undefined, hits).ids[0]),
    rivals: { 'its Ray': [scene(count, (boxes) => (view) => pickEach(boxes, view))] },
    steps: 4,
  });
  const [bodyCount, bodyLabel] = sized(2000);
  race({
    job: `matter.js, moving ${bodyLabel} bodies and finding collisions`,
    ours: bodies(bodyCount, (all) => {
      const bounds = all.map((body) => body.bounds);
      return () => {
        const { count: pairCount, pairs } = overlaps(bounds, unsorted, found);
        let collisions = 0;
        for (let k = 0; k < pairCount; k++) {
          if (Matter.Collision.collides(all[pairs[2 * k]], all[pairs[2 * k + 1]])) collisions++;
        }
        return collisions;
      };
    }),
    rivals: {
      'its Detector': [bodies(bodyCount, (all) => {
        const detector = Matter.Detector.create({ bodies: [...all] });
        return () => Matter.Detector.collisions(detector).length;
      })],
    },
    steps: 4,
  });
}
